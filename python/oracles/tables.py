"""Write the binary samples in testdata/formats as the Python libraries write them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.feather

FOLDER = Path(__file__).resolve().parents[2] / "testdata" / "formats"

NAMES = ["YAA001C", "YBBé"]
VALUES = np.array([[1, 0.25, 0], [0.5, -1, 2.5]])


def main() -> None:
    np.savez_compressed(FOLDER / "arrays.npz", YAA001C=VALUES[0].astype(np.float16), YBBé=VALUES[1:].astype(np.float32))
    np.savez(FOLDER / "matrix.npz", ids=np.array(NAMES), embeddings=np.asfortranarray(VALUES))
    np.savez(FOLDER / "pickled.npz", ids=np.array(NAMES, dtype=object), embeddings=VALUES)
    pyarrow.feather.write_feather(pa.table({"name": NAMES, "esm": VALUES.tolist()}), FOLDER / "vectors.arrow")
    edges = pd.DataFrame({"score": [0.5, 0.25], "to": pd.Categorical(["NA", "007"]), "from": [7, 8]}, index=[3, 9])
    edges.to_parquet(FOLDER / "edges.parquet")


if __name__ == "__main__":
    main()
