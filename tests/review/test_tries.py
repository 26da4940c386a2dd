"""Answers to the moves that a player tries in place of a mistake."""

import pytest
from missed_kill import changed

from goext.review._tries import answers_to


@pytest.mark.parametrize("proved", [True, False])
def test_the_other_moves_in_the_eye_are_answered_at_the_vital_point(proved):
    answers = answers_to(changed(proved=proved, tries=()))
    replies = {str(each.move): (each.correct, str(each.lines[0][1][1])) for each in answers.tries if each.lines[0][1:]}
    assert (answers.proved, replies["A1"], replies["C1"]) == (proved, (False, "B1"), (False, "B1"))


def test_with_no_time_there_are_only_the_mistakes_own():
    assert answers_to(changed(), time_limit=0) == (list(changed().tries), False)
