"""The window's language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from editor.base.translation import ENGLISH, LANGUAGES, use_language

SYSTEM = "system"


def language_for(choice: str) -> str:
    """Returns the chosen language, or else the first of the system's languages that the program has."""
    preferred = [choice, *(tag.partition("-")[0] for tag in QLocale.system().uiLanguages())]
    return next((code for code in preferred if code in LANGUAGES), ENGLISH)


def install(choice: str, application: QCoreApplication) -> None:
    code = language_for(choice)
    use_language(code)
    if choice == code and not QLocale.system().name().startswith(code):
        QLocale.setDefault(QLocale(code))  # for the calendar
    stock_texts = QTranslator(application)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != ENGLISH and stock_texts.load(f"qtbase_{code}", folder):
        application.installTranslator(stock_texts)
