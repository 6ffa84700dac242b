import csv
from contextlib import closing

from cannonade_core.lab.experiment import Battle, Row
from cannonade_core.lab.reports.csv_log import CsvLog


def test_text_that_looks_like_a_formula_stays_text_in_the_csv():
    with closing(CsvLog(["=a.b", "a.c"], ["shots"])) as log:
        log.add(Row(Battle(1, True, ("=1+1,x", -2)), "red", 1.5, ({"shots": 3}, {})))
        assert list(csv.reader(log.text().splitlines())) == [
            ["'=a.b", "a.c", "seed", "swapped", "winner", "time", "b_shots", "r_shots"],
            ["'=1+1,x", "-2", "1", "true", "red", "1.50", "3", "0"],
        ]
