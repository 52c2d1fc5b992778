about: A hex tile or a counter, with its picture or icon, name and value. Hexes and small rounded pieces have it by default.
extends: pnp/base
size: 50mm
orientation: any
columns:
  value: [value, number, points, cost]
values:
  pictured: "{{ 'yes' if row.art or card.icon else '' }}"
  # A pale colour, such as yellow, is kept as it is, and has dark words on it.
  field_color: "{{ card.pale or 'card' }}"
  field_shade: "{{ card.pale ~ ' + 12% dark' if card.pale else 'card + 35% dark' }}"
  field_ink: "{{ 'dark' if card.pale and not row.art else 'light' }}"
  # A wider safe area than usual, as a print service asks for, draws everything in toward the middle.
  zoom: "{{ [1, (1 - 2 * size.safe / [size.width, size.height] | min) / 0.885] | min | round(3) }}"
  rise: "{{ 19 if pictured and not row.art else 15.5 }}"
  field_edge: "5% + {{ 22.5 - 22.5 * zoom }}"
  field_span: "90% - {{ 45 - 45 * zoom }}"
boxes:
  edge:  {at: [0, 0, 100%, 100%], fill: deep}
  field: {at: &field ["{{ field_edge }}", "{{ field_edge }}", "{{ field_span }}", "{{ field_span }}"],
          shape: piece, fill: [field_color + 22% white, field_color, field_shade], gradient: radial,
          pattern: theme}
  art:   {picture: art, at: *field, shape: piece, fit: auto, when: art}
  rim:   {at: *field, shape: piece, border: 0.55 trim}
  body:
    at: ["50% - {{ 16.5 * zoom }}", "50% - {{ rise * zoom }}", "{{ 33 * zoom }}",
         "{{ (rise + (10.6 if row.value != '' else 15.5)) * zoom }}"]
    align: center
    valign: "{{ 'bottom' if row.art else 'middle' }}"
    gap: 0.9
    color: field_ink
    continues: yes
    boxes:
      emblem: {icon: "{{ card.icon }}", when: not art, grow: yes, outline: "{{ 'no' if card.pale else '0.25 deep' }}"}
      plate:
        when: title or type or text or card.others
        fill: "{{ 'dark 82%' if row.art else 'none' }}"
        shape: rounded
        radius: 1.2
        padding: "{{ 1 if row.art else 0 }}"
        gap: 0.5
        boxes:
          name:   {text: title, font: title, size: "{{ 12.5 if pictured else 18 }}"}
          type:   {text: type, when: "type != title", font: label, bold: yes, size: 6, capitals: yes, tracking: 10}
          rules:  {text: text, size: 7, leading: 1.05}
          others: {text: card.others, size: 6.5, leading: 1.05}
  value: {text: value, when: "value != ''", shape: round, fill: paper, border: 0.5 trim,
          at: ["50% - {{ 6 * zoom }}", "50% + {{ 11.3 * zoom }}", "{{ 12 * zoom }}", "{{ 12 * zoom }}"],
          font: label, bold: yes, size: 17, color: ink}
