about: A figure that stands on the table, with its picture or icon over its name.
extends: pnp/base
public: yes
size: 25x40mm
orientation: any
columns:
  value: [value, number, points]
values:
  # A pale colour, such as yellow, is kept as it is, and has a dark figure on it.
  field_color: "{{ card.pale or 'card' }}"
  field_shade: "{{ card.pale ~ ' + 12% dark' if card.pale else 'deep' }}"
boxes:
  edge:  {at: [0, 0, 100%, 100%], fill: dark}
  field: {at: [1.2, 1.2, 100% - 2.4, 100% - 2.4], shape: rounded, radius: 2, fill: [field_color + 30% white, field_color, field_shade],
          pattern: theme, border: 0.35 trim}
  body:
    at: [1.55, 1.55, 100% - 3.1, 100% - 3.1]
    shape: rounded
    radius: 1.7
    clip: yes
    gap: 0
    align: center
    color: light
    boxes:
      art: {picture: art, grow: yes, fit: auto}
      figure:
        when: not art
        grow: yes
        padding: [3, 2]
        boxes:
          emblem: {icon: "{{ card.icon or card.initial }}", grow: yes, font: title, size: 48, valign: middle,
                   color: "{{ 'dark' if card.pale else 'light' }}", outline: "{{ 'no' if card.pale else '0.2 deep' }}"}
      plate:
        when: title or type or text or card.others
        fill: dark 88%
        padding: [1.1, 1.2, 1.5, 1.2]
        gap: 0.4
        boxes:
          name:   {text: title, font: title, size: 9.5}
          type:   {text: type, font: label, size: 6, color: trim + 40% light}
          rules:  {text: text, size: 6, leading: 1.05}
          others: {text: card.others, size: 6, leading: 1.05}
  value: {text: value, when: "value != ''", at: [2.2, 2.2, 6.6, 6.6], shape: round, fill: paper, border: 0.3 trim,
          font: label, bold: yes, size: 9, color: ink}
