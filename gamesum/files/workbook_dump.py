"""A program that prints the workbook on its input as JSON Lines: each visible sheet's name, then its rows.

A sheet is loaded as a dense grid, so a tiny file with one far-off cell can ask for hundreds of gigabytes, and the
parser then aborts. In a process of its own with capped memory, that becomes an error message.
"""

import contextlib
import io
import sys

import msgspec


def main(most_memory: int) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with contextlib.suppress(ImportError, ValueError):  # Windows has no cap, and one that is lower already stays
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    encode = msgspec.json.Encoder(enc_hook=lambda error: error.value).encode
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            if sheet.start is not None:
                sys.stdout.buffer.write(encode(about.name) + b"\n")
                sys.stdout.buffer.writelines(encode(row) + b"\n" for row in sheet.iter_rows(preserve_errors=True))


if __name__ == "__main__":
    main(int(sys.argv[1]))
