# A link preview for each Markdown post. For your own, add `--data content/posts` (Hugo), `_posts` (Jekyll) or
# `src/content/blog` (Astro). Add `--changed` to draw only the new and edited ones.
canvas: {width: 1200, height: 630}
data: {file: posts, where: not draft}
name: "{{$slug}}"

# Defaults, for whatever a post's front matter leaves out.
vars:
  site: Field Notes
  title: Untitled
  description: ""
  date: ""
  pubDate: "" # Astro's name for the date
  tags: ""
  draft: false
  accent: "#ffb86b"
  $slug: preview
  $body: ""

let:
  minutes: "{{= ceil(words($body) / 220)}}"
  summary: "{{= description ?? truncate(replace($body, '\\n', ' '), 140)}}"

components:
  chip: {text: "{{label}}", padding: 7 18, borderRadius: 24, border: 2px solid, color: "{{accent}}", maxLines: 1}

card:
  background: "linear-gradient(135deg, #141b34, #2d2250 60%, #55305c)"
  color: "#fdf6ec"
  fontSize: 24
  fontWeight: 500
  content:
    padding: 56 72
    gap: 24
    children:
      - flexDirection: row
        gap: 32
        flexShrink: 0
        children:
          - {id: site, text: "{{site}}", flexGrow: 1, fontWeight: 800, color: "{{accent}}", maxLines: 1}
          - {id: date, text: "{{= date(date ?? pubDate, 'd MMMM y')}}", flexShrink: 0}
          - {id: minutes, if: "{{minutes}}", text: "{{minutes}} min read", opacity: 0.7, flexShrink: 0}
      - flexGrow: 1
        justifyContent: center
        gap: 20
        children:
          - {id: title, text: "{{title}}", fontFamily: Noto Serif, fontSize: 80, fontWeight: 700, lineHeight: 1.12, maxLines: 3, minFontSize: 36}
          - {id: summary, if: "{{summary}}", text: "{{summary}}", fontSize: 28, fontWeight: 400, lineHeight: 1.35, opacity: 0.8, maxLines: 2, minFontSize: 20, flexShrink: 0}
      - flexDirection: row
        flexWrap: wrap
        gap: 12
        flexShrink: 0
        fontSize: 22
        children:
          - {each: "{{= take(tags, 8)}}", as: tag, use: chip, with: {label: "{{tag}}"}}
          - {if: "{{= length(split(tags)) > 8}}", use: chip, with: {label: "+{{= length(split(tags)) - 8}}"}}
