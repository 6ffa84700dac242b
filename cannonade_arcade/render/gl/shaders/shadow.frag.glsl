void main() {
#if TEXTURED
    if (is_cut_out(looked_up(colour_map, colour_rows).a)) discard;
#endif
}
