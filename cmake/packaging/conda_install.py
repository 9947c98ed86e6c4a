"""conda_install.py PREFIX SPEC... installs packages of conda-forge, with the conda project's library `py-rattler`."""

import asyncio
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rattler import Gateway, VirtualPackage, install, solve


async def main(prefix: Path, specs: list[str]) -> None:
    with TemporaryDirectory(dir=prefix) as cache:
        gateway = Gateway(cache_dir=Path(cache, "index"))
        records = await solve(
            ["conda-forge"],
            specs,
            gateway=gateway,
            virtual_packages=VirtualPackage.detect(),
        )
        await install(
            records,
            prefix,
            cache_dir=Path(cache, "packages"),
            show_progress=sys.stderr.isatty(),
        )
        # The packages keep their licences outside the files that they install.
        for folder in Path(cache, "packages").glob("*/info/licenses"):
            shutil.copytree(folder, prefix / "licenses" / folder.parents[1].name)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
