import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_carries_every_model_where_the_package_looks_for_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    carried = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    models = {
        f"models/{path.name}" for path in ROOT.glob("models/*") if path.suffix in (".onnx", ".safetensors", ".LICENSE")
    }
    assert models == {name for name in carried if name.startswith("models/")}
    assert all(place == f"companion/_data/{name}" for name, place in carried.items())
