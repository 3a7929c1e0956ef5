"""Fills the HTML and SVG templates. Every value is escaped unless a template marks it safe."""

from typing import Any


def render(template: str, **values: Any) -> str:
    import jinja2  # Only here, so that the commands that draw nothing start sooner.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(**values)
