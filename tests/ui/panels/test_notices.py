"""One banner shows at a time."""

from editor.model.severity import Severity
from editor.ui.widgets.notices import Notices
from tests.ui.driver import click, said


def test_the_gravest_shows_first_and_the_others_wait_their_turn(qtbot):
    qtbot.addWidget(notices := Notices())
    notices.show()
    notices.post("disk", "Changed on disk", severity=Severity.WARNING)
    notices.post("generator", "Written by Hugo")
    assert said(notices).strip() == "Changed on disk 1 of 2"
    notices.post("rule", "About the rule", is_asked_for=True)
    assert said(notices).strip() == "About the rule 1 of 3"
    click(notices, "Dismiss")
    click(notices, "Dismiss")
    assert said(notices).strip() == "Written by Hugo"
