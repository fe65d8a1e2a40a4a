# A name badge for each row of guests.csv, with a QR code of the ticket.
# `--pages sheet -o badges.pdf` puts four on each A4 page, with cut marks.
dpi: 200
data: guests.csv
name: "{{ticket}}"
pages:
  sheet: {size: A4, margin: 10mm, marks: true}

# Defaults, for whatever the data has no column for.
vars:
  event: Harbour Conf 2026
  name: Juniper Fox
  company: Bramble Hollow Press
  role: Guest
  ticket: A-0001
  address: https://example.org/t/

let:
  colors: {speaker: "#c2412d", crew: "#1f6f6b"}
  tint: "{{= colors[role] ?? '#33307a'}}"

components:
  line: {textAlign: center, maxLines: 1, minFontSize: 16, flexShrink: 0}

card:
  width: 3in
  height: 4in
  background: white
  color: "#1b1a33"
  content:
    children:
      - {use: line, id: event, text: "{{event}}", padding: 64 40 32, fontSize: 34, fontWeight: 700, background: "{{tint}}", color: white}
      - flexGrow: 1
        justifyContent: center
        padding: 16 40 0
        gap: 10
        children:
          - {use: line, id: name, text: "{{name}}", fontSize: 76, fontWeight: 800, lineHeight: 1.1, maxLines: 2, minFontSize: 28}
          - {use: line, id: company, text: "{{company}}", fontSize: 28, color: "#5d5873"}
      - {id: code, if: "{{ticket}}", qr: "{{address}}{{ticket}}", width: 264, height: 264, alignSelf: center, margin: 0 0 16, flexShrink: 0}
      - {use: line, id: role, text: "{{= upper(role)}}", padding: 22 40, fontSize: 30, fontWeight: 800, letterSpacing: 6, background: "{{tint}}", color: white}
