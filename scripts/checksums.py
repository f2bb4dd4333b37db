"""Print the checksum list for a folder of tables: python scripts/checksums.py FOLDER"""

import sys
from pathlib import Path

from battleodds_generator.store.inventory import all_tables, describe

print("# SHA-256 of the arrays, depth, file name")
for path in all_tables([Path(sys.argv[1])]):
    table = describe(path)
    print(table["checksum"], table["depth"], path.name)
