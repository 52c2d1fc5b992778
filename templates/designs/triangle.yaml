about: A triangular tile, with its picture or icon, name and value.
extends: pnp/tile
size: 50x43.3mm
orientation: any
boxes:
  field: {at: [6%, 8%, 88%, 88%]}
  art:   {at: [6%, 8%, 88%, 88%]}
  rim:   {at: [6%, 8%, 88%, 88%]}
  body:  {at: [50% - 13, 28.2, 26, 12], valign: middle}
  emblem: {when: no}
  plate: {padding: "{{ 0.5 if row.art else 0 }}", gap: 0.2}
  name:  {size: "{{ 11 if pictured else 14 }}"}
  value: {when: no}
  sign:  {icon: "{{ card.icon }}", when: "not art and value == ''", at: [50% - 6.2, 15.4, 12.4, 12.4], color: field_ink}
  peak:  {icon: "{{ card.icon }}", when: "not art and value != ''", at: [50% - 3.4, 11.6, 6.8, 6.8], color: field_ink}
  worth: {text: value, when: "value != ''", at: [50% - 4.5, 18.8, 9, 9], shape: round, fill: paper, border: 0.4 trim,
          font: label, bold: yes, size: 13, color: ink}
