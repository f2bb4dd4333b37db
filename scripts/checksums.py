"""Print the checksum list for a folder of tables: python scripts/checksums.py FOLDER"""

import sys
from pathlib import Path

from battleodds_generator.store.inventory import all_tables, describe

tables = [describe(path) for path in all_tables([Path(sys.argv[1])])]
formats = " and ".join(sorted({str(table["format_version"]) for table in tables}))
print(f"# Format {formats}: SHA-256 of the arrays, depth, file name")
for table in tables:
    print(table["checksum"], table["depth"], Path(table["path"]).name)
