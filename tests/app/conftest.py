from tests.app.fake_camera import play  # noqa: F401
