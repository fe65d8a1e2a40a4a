"""Twelve link previews as React elements, in the styles that sites use. Each takes the post that it is about."""

import base64
import io
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

from PIL import Image, ImageFilter, ImageOps

Element = dict[str, Any]


@dataclass
class Post:
    title: str
    summary: str
    author: str
    date: str
    tags: list[str]
    numbers: list[int]


def post(seed: int) -> Post:
    """Made-up words and numbers. Titles take one to three lines."""
    chance = random.Random(seed)

    def any_of(choices: str) -> str:
        return chance.choice(choices.split("|"))

    things = "build cache|job queue|search index|design system|edge runtime|query planner|type checker|image pipeline"
    start = any_of("How we rebuilt|Rethinking|A field guide to|Why we replaced|Ten lessons from|Debugging|Scaling")
    end = any_of("| in a weekend| for a million users| without downtime| on a budget|, one commit at a time")
    summary = (
        f"{any_of('Notes on|A short history of|What we measured in|The trade-offs behind')} our {any_of(things)}, "
        f"and what {chance.randint(3, 98)} {any_of('releases|incidents|benchmarks|reviews')} taught us about it."
    )
    return Post(
        title=f"{start} {any_of('our|the|a shared|an old')} {any_of(things)}{end}",
        summary=summary,
        author=any_of("Platform|Storage|Design|Mobile|Security|Docs") + any_of(" team| group| guild"),
        date=f"{any_of('January|March|May|July|October')} {chance.randint(1, 28)}, {chance.randint(2021, 2026)}",
        tags=chance.sample(["Swift", "Linux", "Postgres", "Caching", "Testing", "CSS", "Rust", "Metrics"], 3),
        numbers=[chance.randint(12, 98) for _ in range(12)],
    )


def h(tag: str, tw: str = "", *children: Element | str, **props: object) -> Element:
    given = {"tw": tw, "children": list(children)}
    return {"type": tag, "props": {name: value for name, value in (props | given).items() if value}}


def div(tw: str, *children: Element | str, **style: object) -> Element:
    return h("div", tw, *children, style=style)


def icon(path: str, tw: str, size: int = 32) -> Element:
    line = {"fill": "none", "stroke": "currentColor", "strokeWidth": 2, "strokeLinecap": "round"}
    return h("svg", tw, h("path", "", d=path, **line), viewBox="0 0 24 24", width=size, height=size)


BOLT, CHECK, ARROW = "M13 2 4 14h7l-1 8 9-12h-7z", "m4 12 5 5L20 6", "M4 12h16m-6-6 6 6-6 6"
STAR = "m12 3 3 6 6 1-4.5 4.5 1 6.5-5.5-3-5.5 3 1-6.5L3 10l6-1z"


@cache
def picture(width: int, height: int, dark: str, light: str) -> str:
    """A JPEG of a fractal, as a data: URI."""
    shades = Image.effect_mandelbrot((width, height), (-0.9, 0.0, -0.6, 0.3), 60).filter(ImageFilter.GaussianBlur(2))
    file = io.BytesIO()
    ImageOps.colorize(ImageOps.equalize(shades), dark, light).save(file, "JPEG", quality=85)
    return "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()


def avatar(tw: str, color: str = "#f97316") -> Element:
    return h("img", f"rounded-full {tw}", src=picture(160, 160, "#1e1b4b", color))


def dot_grid(p: Post) -> Element:
    dots = "radial-gradient(circle at 25px 25px, lightgray 2%, transparent 0%), "
    dots += "radial-gradient(circle at 75px 75px, lightgray 2%, transparent 0%)"
    logo = h(
        "svg", "", h("circle", cx=40, cy=40, r=30, fill="none", stroke="black", strokeWidth=18), width=80, height=80
    )
    return div(
        "",
        logo,
        div("", p.title, fontSize=60, fontWeight=700, letterSpacing="-0.025em", lineHeight=1.2, textAlign="center",
            marginTop=30, padding="0 140px", textWrap="balance"),
        display="flex", width="100%", height="100%", flexDirection="column", alignItems="center",
        justifyContent="center", backgroundColor="white", backgroundImage=dots, backgroundSize="100px 100px",
    )  # fmt: skip


def glass_panel(p: Post) -> Element:
    return div(
        "flex size-full items-center justify-center bg-linear-to-br from-indigo-600 via-purple-600 to-pink-500",
        div("absolute top-6 left-16 size-72 rounded-full bg-amber-300"),
        div("absolute right-20 -bottom-10 size-80 rounded-full bg-cyan-400"),
        div(
            "flex h-[430px] w-[920px] flex-col justify-between rounded-3xl border border-white/30 bg-white/15 p-14 "
            "text-white shadow-2xl backdrop-blur-xl",
            div("text-2xl font-semibold tracking-widest uppercase", p.tags[0]),
            div("text-6xl leading-tight font-bold", p.title),
            div("text-2xl text-white/80", f"{p.author} · {p.date}"),
        ),
    )


def gradient_headline(p: Post) -> Element:
    return div(
        "flex size-full flex-col items-center justify-center gap-8 bg-black px-24",
        div("rounded-full border border-zinc-700 px-6 py-2 text-2xl text-zinc-300", f"Version {p.numbers[0]}.0 is out"),
        div("text-center text-7xl leading-tight font-extrabold tracking-tight text-balance", p.title,
            backgroundImage="linear-gradient(90deg, #007cf0, #00dfd8 50%, #ff4d9d)", backgroundClip="text",
            color="transparent"),
    )  # fmt: skip


def blog_post(p: Post) -> Element:
    chips = [div("rounded-full bg-sky-100 px-5 py-2 text-2xl font-medium text-sky-800", tag) for tag in p.tags]
    return div(
        "flex size-full flex-col justify-between border-t-[16px] border-sky-500 bg-white p-16",
        div("flex gap-3", *chips),
        h("h1", "m-0 text-7xl leading-[1.1] font-bold tracking-tight text-slate-900", p.title),
        div(
            "flex items-center gap-5",
            avatar("size-20 ring-4 ring-sky-200"),
            div("flex flex-col", div("text-3xl font-semibold", p.author), div("text-2xl text-slate-500", p.date)),
        ),
    )


def repository(p: Post) -> Element:
    counts = [
        div("flex items-center gap-3 text-3xl text-gray-600", icon(path, "text-gray-500"), f"{number} {label}")
        for path, number, label in zip([STAR, BOLT, CHECK], p.numbers, ["stars", "forks", "releases"], strict=False)
    ]
    shares = [
        div(f"h-6 {color}", flexGrow=n)
        for color, n in zip(["bg-orange-500", "bg-blue-600", "bg-lime-500"], p.numbers, strict=False)
    ]
    name = h("p", "m-0 text-6xl leading-tight text-gray-800", "example/", h("b", "", "-".join(p.tags).lower()))
    return div(
        "flex size-full flex-col bg-white",
        div(
            "flex grow justify-between gap-12 p-20",
            div("flex flex-1 flex-col gap-8", name, div("text-3xl leading-normal text-gray-500", p.summary)),
            h("img", "size-44 rounded-3xl", src=picture(160, 160, "#042f2e", "#5eead4")),
        ),
        div("flex gap-14 px-20 pb-14", *counts),
        div("flex", *shares),
    )


def photo_cover(p: Post) -> Element:
    return div(
        "flex size-full",
        h("img", "absolute inset-0 size-full object-cover", src=picture(1200, 800, "#082f49", "#fdba74")),
        div("absolute inset-0 bg-linear-to-t from-black/90 via-black/40 to-transparent"),
        div(
            "flex w-full flex-col justify-end gap-4 p-16 text-white",
            div("text-2xl font-semibold tracking-wider text-amber-300 uppercase", p.date),
            div("line-clamp-2 text-7xl leading-tight font-bold text-shadow-lg", p.title),
        ),
    )


def glow(p: Post) -> Element:
    lines = "linear-gradient(to right, #ffffff14 1px, transparent 1px), linear-gradient(#ffffff14 1px, transparent 1px)"
    return div(
        "flex size-full flex-col justify-center gap-7 overflow-hidden bg-slate-950 px-24 text-white",
        div("absolute inset-0", backgroundImage=lines, backgroundSize="48px 48px",
            maskImage="radial-gradient(ellipse at center, black 30%, transparent 75%)"),
        div("absolute -top-40 -right-20 size-[520px] rounded-full bg-violet-600/60 blur-3xl"),
        div("flex items-center gap-3 text-3xl font-semibold text-violet-300", icon(BOLT, "", 40), "Changelog"),
        div("text-7xl leading-[1.1] font-semibold tracking-tighter", p.title),
        div("w-4/5 text-3xl leading-snug text-slate-400", p.summary),
    )  # fmt: skip


def hard_shadow(p: Post) -> Element:
    return div(
        "flex size-full items-center justify-center bg-yellow-300",
        div(
            "flex h-[470px] w-[1020px] flex-col justify-between rounded-xl border-4 border-black bg-white p-12",
            div("text-7xl leading-[1.05] font-black uppercase", p.title),
            div(
                "flex justify-between text-3xl font-bold", h("span", "", f"by {p.author}"), h("span", "", "example.org")
            ),
            boxShadow="18px 18px 0 black",
        ),
        div(
            "absolute top-10 right-14 rotate-6 border-4 border-black bg-pink-400 px-6 py-2 text-4xl font-black",
            p.tags[0],
        ),
    )


def ticket(p: Post) -> Element:
    return div(
        "flex size-full items-center justify-center bg-neutral-900",
        div(
            "flex rounded-[36px] p-1.5",
            div(
                "flex h-[440px] w-[980px] rounded-[30px] bg-neutral-950 text-white",
                div(
                    "flex flex-1 flex-col justify-between p-12",
                    div("flex items-center gap-5 text-4xl font-semibold", avatar("size-20", "#22d3ee"), p.author),
                    div("text-5xl leading-tight font-bold", p.title),
                    div("text-2xl text-neutral-400", f"{p.date} · Online"),
                ),
                div(
                    "flex w-44 items-center justify-center border-l-2 border-dashed border-neutral-600",
                    div(
                        "shrink-0 rotate-90 text-5xl font-bold whitespace-nowrap tabular-nums",
                        f"No. 0{p.numbers[0]}{p.numbers[1]}",
                    ),
                ),
            ),
            backgroundImage="conic-gradient(from 200deg, #f43f5e, #f59e0b, #22d3ee, #8b5cf6, #f43f5e)",
        ),
    )


def dashboard(p: Post) -> Element:
    tiles = [
        div(
            "flex flex-1 flex-col gap-1 rounded-2xl bg-white p-7 shadow-md ring-1 ring-gray-200",
            div("text-2xl text-gray-500", label),
            div("text-5xl font-bold text-gray-900 tabular-nums", f"{number}.{number % 7}k"),
        )
        for label, number in zip(["Requests", "Visitors", "Builds"], p.numbers, strict=False)
    ]
    bars = [div("flex-1 rounded-t-lg bg-linear-to-t from-emerald-600 to-teal-300", height=f"{n}%") for n in p.numbers]
    return div(
        "flex size-full flex-col gap-8 bg-gray-50 p-14",
        div("truncate text-5xl leading-tight font-bold text-gray-900", p.title),
        div("flex gap-6", *tiles),
        div("flex h-56 items-end gap-4 border-b-2 border-gray-300", *bars),
    )


def quotation(p: Post) -> Element:
    return div(
        "",
        div(
            "",
            h("p", "", f"“{p.summary}”", style={"margin": 0, "fontSize": "3.25rem", "fontStyle": "italic",
              "fontWeight": 300, "lineHeight": 1.3, "textWrap": "pretty"}),
            div("", p.author, marginTop="2rem", fontSize="1.5rem", fontWeight=600, letterSpacing="0.2em",
                textTransform="uppercase", color="#b45309"),
            display="flex", flexDirection="column", width="100%", paddingLeft="3rem", borderLeft="8px solid #b45309",
        ),
        display="flex", alignItems="center", width="100%", height="100%", padding="0 7rem", color="#292524",
        backgroundColor="#fffbeb",
        backgroundImage="repeating-linear-gradient(45deg, #fef3c7 0 12px, transparent 12px 36px)",
    )  # fmt: skip


def product(p: Post) -> Element:
    people = [avatar("-ml-4 size-16 border-4 border-white", color) for color in ["#f97316", "#22d3ee", "#a3e635"]]
    points = [
        div("flex items-center gap-3 text-2xl text-zinc-600", icon(CHECK, "text-green-600"), tag) for tag in p.tags
    ]
    return div(
        "flex size-full bg-white",
        div(
            "flex w-[700px] flex-col justify-between p-14",
            div("text-5xl leading-tight font-bold tracking-tight text-pretty text-zinc-900", p.title),
            div("flex flex-col gap-3", *points),
            div(
                "flex items-center justify-between",
                div("flex items-center gap-3 rounded-xl bg-indigo-600 px-8 py-4 text-3xl font-semibold text-white "
                    "shadow-lg", f"From ${p.numbers[0]}", icon(ARROW, "")),
                div("flex", *people),
            ),
        ),
        h("img", "h-full w-[500px] object-cover", src=picture(1200, 800, "#312e81", "#fbcfe8"),
          style={"clipPath": "polygon(14% 0, 100% 0, 100% 100%, 0 100%)"}),
    )  # fmt: skip


PREVIEWS: dict[str, Callable[[Post], Element]] = {
    make.__name__.replace("_", "-"): make
    for make in [
        dot_grid, glass_panel, gradient_headline, blog_post, repository, photo_cover, glow, hard_shadow, ticket,
        dashboard, quotation, product,
    ]
}  # fmt: skip


def hyphenated(name: str) -> str:
    return name if name == "viewBox" else re.sub("[A-Z]", lambda capital: "-" + capital[0].lower(), name)


def markup(element: Element | str) -> str:
    """The element as React writes it in HTML, with `tw` as its class."""
    if isinstance(element, str):
        return escape(element)
    props = dict(element["props"])
    children, style = props.pop("children", []), props.pop("style", {})
    unitless = {"fontWeight", "lineHeight", "flexGrow", "opacity"}
    props["class"] = props.pop("tw", "")
    props["style"] = ";".join(
        f"{hyphenated(name)}:{value}{'' if isinstance(value, str) or name in unitless else 'px'}"
        for name, value in style.items()
    )
    if any(isinstance(child, str) for child in children):
        props["data-text"] = "true"
    attributes = "".join(f' {hyphenated(name)}="{escape(str(value))}"' for name, value in props.items() if value != "")
    end = "" if element["type"] == "img" else f"{''.join(map(markup, children))}</{element['type']}>"
    return f"<{element['type']}{attributes}>{end}"
