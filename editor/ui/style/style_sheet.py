"""How Qt's own controls are drawn. The theme fills in the names; a widget picks a variant with `look.styled`."""

from string import Template

STYLE_SHEET = Template("""
QToolTip { background: $control; color: $text; border: 1px solid $border; padding: 3px; }
QMainWindow::separator { background: $rule; width: 1px; height: 1px; }
QScrollArea, QStatusBar::item { border: none; }
QStatusBar { border-top: 1px solid $rule; }
QToolBar { background: $window; border: none; border-bottom: 1px solid $rule; padding: 3px 10px 8px; spacing: 6px; }
QToolBar::separator { background: none; width: 8px; }

QMenuBar { background: $window; padding: 3px 6px; }
QMenuBar::item { padding: 4px 9px; border-radius: 4px; }
QMenuBar::item:selected { background: $hover; }
QMenu { background: $control; border: 1px solid $border; padding: 4px; }
QMenu::item { padding: 4px 24px 4px 10px; border-radius: 4px; }
QMenu::item:selected { background: $selection; color: $text; }
QMenu::item:disabled { color: $disabled; }
QMenu::icon, QMenu::indicator { left: 6px; }
QMenu::separator { height: 1px; background: $rule; margin: 4px 6px; }
QMenu::right-arrow { image: url("$pictures/arrow-right.svg"); width: 12px; height: 12px; right: 6px; }

QPushButton, QToolButton, QComboBox {
    background: $control; color: $text; border: 1px solid $border; border-radius: $radius; outline: none;
}
QPushButton { padding: 5px 12px; }
QDialogButtonBox QPushButton { min-width: 56px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QToolButton { padding: 4px 5px; }
QPushButton:hover, QToolButton:hover, QComboBox:hover { background: $hover; }
QPushButton:pressed, QToolButton:pressed { background: $selection; }
QPushButton:default, QPushButton[variant="main"] { background: $accent; color: $on_accent; border-color: $accent; }
QPushButton:focus, QToolButton:focus, QComboBox:focus { border-color: $accent; }
QPushButton:default:focus, QPushButton[variant="main"]:focus, QPushButton:default:hover,
QPushButton[variant="main"]:hover { border-color: $text; }
QPushButton:disabled, QToolButton:disabled, QComboBox:disabled, QPushButton[variant="main"]:disabled {
    background: $window; color: $disabled; border-color: $rule;
}
QToolButton[variant="menu"], QToolButton[variant="split"] { padding-right: 19px; }
QToolButton::menu-indicator, QToolButton::menu-arrow, QComboBox::down-arrow {
    image: url("$pictures/arrow-down.svg"); width: 12px; height: 12px;
}
QToolButton::menu-indicator { subcontrol-position: right center; right: 6px; }
QToolButton::menu-button { border: none; border-left: 1px solid $rule; width: 20px; }
QToolButton[variant="flat"], QCalendarWidget QToolButton {
    background: transparent; border-color: transparent; padding: 3px;
}
QToolButton[variant="flat"]::menu-indicator { image: none; }
QToolButton[variant="flat"]:hover, QToolButton[variant="flat"]:checked { background: $hover; }
QCalendarWidget QToolButton::menu-indicator { image: none; }
QStatusBar QToolButton, QStatusBar QLabel { color: $muted; }
QPushButton[variant="link"], QPushButton[variant="heading"] {
    background: transparent; border-color: transparent; border-radius: 3px; padding: 2px 0; color: $accent;
}
QPushButton[variant="heading"], QPushButton[variant="link"]:disabled { color: $muted; }
QPushButton[variant="link"]:hover { text-decoration: underline; }
QToolButton[variant="flat"]:focus, QPushButton[variant="link"]:focus, QPushButton[variant="heading"]:focus {
    border-color: $accent;
}
QToolButton[variant="chip"] { background: $selection; color: $accent; border-color: $selection; padding: 1px 3px; }
QToolButton[variant="chip"]:hover, QToolButton[variant="chip"]:focus { border-color: $accent; }
QFrame[variant="switch"] { background: $rule; border-radius: 7px; }
QFrame[variant="switch"] QToolButton { background: transparent; border-color: transparent; padding: 2px 8px; }
QFrame[variant="switch"] QToolButton:checked { background: $surface; border-color: $border; }
QFrame[variant="switch"] QToolButton:focus { border-color: $accent; }

QLineEdit, QAbstractSpinBox, QFrame[variant="field"] {
    background: $surface; border: 1px solid $border; border-radius: $radius;
}
QLineEdit, QAbstractSpinBox { padding: 4px 6px; color: $text; placeholder-text-color: $muted; }
QComboBox { background: $surface; padding: 5px 8px; combobox-popup: 0; }
QComboBox::drop-down { border: none; width: 24px; }
QComboBox QAbstractItemView { background: $control; border: 1px solid $border; border-radius: 0; outline: none; }
QComboBox QAbstractItemView::item { padding: 4px 8px; }
QComboBox QAbstractItemView::item:selected { background: $selection; color: $text; }
QLineEdit:focus, QAbstractSpinBox:focus, QFrame[variant="field"][focused="true"] { border-color: $accent; }
QLineEdit[severity="error"], QAbstractSpinBox[severity="error"], QComboBox[severity="error"] { border-color: $error; }
QLineEdit[severity="warning"], QAbstractSpinBox[severity="warning"] { border-color: $warning; }
QLineEdit[variant="bare"], QPlainTextEdit[variant="bare"] { background: transparent; border: none; }
QLineEdit[variant="quiet"] { background: transparent; border-color: transparent; padding: 3px 2px; }
QLineEdit[variant="quiet"]:hover { border-color: $border; }
QLineEdit[variant="quiet"]:focus { background: $surface; border-color: $accent; }
QLineEdit[variant="cell"], QAbstractSpinBox[variant="cell"], QComboBox[variant="cell"] {
    background: $surface; border: 2px solid $accent; border-radius: 3px; padding: 0 4px;
}
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; width: 22px; }
QAbstractSpinBox::up-button:hover, QAbstractSpinBox::down-button:hover { background: $hover; }
QAbstractSpinBox::up-arrow { image: url("$pictures/arrow-up.svg"); width: 10px; height: 10px; }
QAbstractSpinBox::down-arrow { image: url("$pictures/arrow-down.svg"); width: 10px; height: 10px; }

QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {
    width: 14px; height: 14px; background: $surface; border: 1px solid $muted; border-radius: 4px;
}
QRadioButton::indicator { border-radius: 8px; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {
    background: $tick_ground; border-color: $tick_ground; image: url("$pictures/tick.svg");
}
QAbstractItemView::indicator:indeterminate {
    background: $tick_ground; border-color: $tick_ground; image: url("$pictures/dash.svg");
}
QRadioButton::indicator:checked { image: url("$pictures/dot.svg"); }
QCheckBox::indicator:focus { width: 12px; height: 12px; border: 2px solid $text; }
QCheckBox::indicator:disabled, QAbstractItemView::indicator:disabled { border-color: $disabled; }
QProgressBar { background: $rule; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QProgressBar[variant="done"]::chunk { background: $added; }

QAbstractItemView, QPlainTextEdit, QTextBrowser { background: $surface; border: 1px solid $rule; }
QAbstractItemView { selection-background-color: $selection; selection-color: $text; }
QAbstractItemView[variant="bare"], QAbstractScrollArea[variant="bare"] { border: none; }
QAbstractItemView[variant="quiet"] { background: transparent; border: none; }
QListView[variant="side"] {
    background: $window; border: none; border-right: 1px solid $rule; padding: 0 7px; outline: none;
}
QListView[variant="bare"]::item { padding: 4px 10px; }
QListView[variant="bare"]::item:selected { background: $selection; color: $text; }
QTreeView[variant="quiet"] { outline: none; show-decoration-selected: 1; }
QTreeView[variant="quiet"]::item { padding: 6px 4px; border: none; }
QTreeView[variant="quiet"]::item:hover { background: $hover; }
QTreeView[variant="quiet"]::item:selected { background: $selection; color: $text; }
QPlainTextEdit[variant="field"] { border: 1px solid $border; border-radius: $radius; padding: 1px 3px; }
QPlainTextEdit[variant="field"]:focus { border-color: $accent; }
QHeaderView { background: $surface; border: none; }
QHeaderView::section, QTableCornerButton::section {
    background: $surface; color: $muted; border: none; border-bottom: 1px solid $rule; padding: 6px 0 6px 7px;
}
QHeaderView::section:horizontal:hover { color: $text; background: $hover; }
QTableView[variant="pairs"] { border-top: none; border-bottom: none; outline: none; }
QTableView[variant="pairs"] QHeaderView::section { background: $surface; color: $muted; padding: 10px 0 10px 18px; }
QHeaderView::down-arrow, QHeaderView::up-arrow { subcontrol-position: right center; width: 11px; height: 11px; }
QHeaderView::down-arrow { image: url("$pictures/arrow-down.svg"); right: 6px; }
QHeaderView::up-arrow { image: url("$pictures/arrow-up.svg"); right: 6px; }
QTabWidget::pane { border: none; }
QTabBar::tab { color: $muted; padding: 6px 14px; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QCalendarWidget #qt_calendar_navigationbar { background: $control; }
QCalendarWidget QAbstractItemView {
    background: $control; alternate-background-color: $control; border: none;
    selection-background-color: $accent; selection-color: $on_accent;
}

QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: $border; border-radius: 3px; margin: 3px; }
QScrollBar::handle:vertical { min-height: 32px; }
QScrollBar::handle:horizontal { min-width: 32px; }
QScrollBar::handle:hover { background: $muted; }
QScrollBar::handle:disabled { background: transparent; }
QAbstractScrollArea::corner { background: transparent; border: none; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }

QLabel[variant="muted"] { color: $muted; }
QLabel[severity="error"] { color: $error; }
QLabel[severity="warning"] { color: $warning; }
QFrame[variant="surface"] { background: $surface; }
QFrame[variant="header"] { background: $surface; border-bottom: 1px solid $rule; }
QFrame[variant="footer"] { background: $window; border-top: 1px solid $rule; }
QFrame[variant="line"] { border-top: 1px solid $rule; }
QFrame[variant="site"] { background: $surface; border: 1px solid $rule; border-radius: 10px; }
QFrame[variant="site"]:hover { background: $window; }
QFrame[variant="choice"] { background: $surface; border: 1px solid $border; border-radius: 8px; }
QFrame[variant="choice"]:hover { background: $current_row; }
QFrame[variant="choice"][chosen="true"] { border-color: $accent; }
QFrame[variant="bar"] { background: $window; border-bottom: 1px solid $rule; }
QLabel[variant="initial"] { background: $selection; color: $accent; border-radius: 8px; }
QLabel[variant="pill"] { background: $added_tint; color: $added; border-radius: 8px; padding: 2px 7px; }
QLabel[variant="pill"][severity="error"] { background: $error_tint; color: $error; }
QLabel[variant="pill"][severity="warning"] { background: $warning_tint; color: $warning; }
QFrame[variant="popup"] { background: $control; border: 1px solid $border; }
QFrame[variant="drop"] { background: $surface; border: 2px dashed $border; border-radius: 12px; }
QFrame[variant="drop"][focused="true"] { background: $selection; border-color: $accent; }
QFrame[variant="editor"] { background: $surface; border: 2px solid $accent; border-radius: $radius; }
QFrame[variant="editor"][severity="error"] { border-color: $error; }
QFrame[variant="notice"], QFrame[variant="card"], QFrame[variant="toast"] { background: $selection; }
QFrame[variant="card"] { border-radius: 8px; }
QFrame[variant="toast"] { border: 1px solid $accent; border-radius: 8px; }
QFrame[tint="error"] { background: $error_tint; border-color: $error; }
QFrame[tint="warning"] { background: $warning_tint; border-color: $warning; }
""")
