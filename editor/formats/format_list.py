"""Every format that is read or written. Readers are asked in this order, and the Export dialog follows it."""

from editor.formats import feed_format, html_sitemap, review_format, table_formats, xml_format
from editor.formats.file_format import BinaryReader, TextReader, Writer

FORMATS: tuple[TextReader | BinaryReader | Writer, ...] = (
    feed_format.READER,
    xml_format.READER,
    xml_format.WRITER,
    table_formats.WORKBOOK_READER,
    table_formats.CSV_WRITER,
    table_formats.EXCEL_CSV_WRITER,
    table_formats.WORKBOOK_WRITER,
    review_format.WRITER,
    table_formats.LIST_WRITER,
    html_sitemap.WRITER,
)
TEXT_READERS = [reader for reader in FORMATS if isinstance(reader, TextReader)]
BINARY_READERS = [reader for reader in FORMATS if isinstance(reader, BinaryReader)]
WRITERS = {writer.name: writer for writer in FORMATS if isinstance(writer, Writer)}
