# A star marks an attribute that is left blank, and named in play. Every card shares the first one's type and text.
- name: Worldly Hero
  attributes: [4d4, 2d6, 2d8, 1d10, 1d12*]
  qty: 2
  icon: anvil-impact
  color: "#845408"
  type: &dice '{{ row.attributes | join(" ") | replace("*", "★") }}'
  text: &card >-
    Your best {{ params.best }} dice average **{{ mean(conflict, of="first", a=row.attributes[0], b="d4", digits=1) }}** on Puissance alone, and **{{ mean(conflict, of="first", a=row.attributes | join("+") | replace("*", ""), b="d4", digits=1) }}** when everything applies.
  flavor: Good at nearly everything, and still looking for the thing that matters.
- name: Questing Knight
  attributes: [3d4, 2d6, 2d8*, 1d10, 2d12]
  qty: 2
  icon: visored-helm
  color: "#23408e"
  type: *dice
  text: *card
  flavor: You know what you were born for. You have not yet counted the cost.
- name: Oathbound
  attributes: [2d4, 2d6, 1d8*, 3d10, 1d12]
  qty: 2
  icon: wax-seal
  color: "#962626"
  type: *dice
  text: *card
  flavor: You gave your word once, and it has been carrying you ever since.
- name: Destined Youth
  attributes: [1d4, 1d6, 2d8*, 2d10*, 2d12*]
  qty: 2
  icon: falling-star
  color: "#633390"
  type: *dice
  text: *card
  flavor: You cannot lift the sword. Nobody has told the sword.
- name: Cares for Nothing
  attributes: [5d4]
  joke: yes
  qty: 1
  icon: beer-stein
  color: "#474c5e"
  type: *dice
  text: *card
  flavor: The finest blade in the land, with no reason to draw it. A joke, and a warning.
