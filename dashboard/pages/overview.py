"""The first screen: is mail flowing, and what needs a person?"""

from flask import Blueprint, render_template

blueprint = Blueprint("overview", __name__)


@blueprint.get("/")
def show() -> str:
    return render_template("base.html")
