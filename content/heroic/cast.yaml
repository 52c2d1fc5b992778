# Each hero's dice must be those of a build, in order. A starred attribute has no name yet.
- name: Maud Ferrier
  build: Worldly Hero
  icon: anvil-impact
  story: >-
    You have been a soldier, a smuggler and twice a widow, and for twenty years the best bell-founder in Harrowmere.
    You cast the new bell from the valley’s spoons and wedding rings. You cast the old one too, and you have told
    nobody that you saw the flaw in it and hung it anyway.
  attributes:
    - {dice: 4d4, name: Puissance, kind: all that anyone can learn}
    - {dice: 2d6, name: I finish what I am paid for, kind: oath}
    - {dice: 2d8, name: My daughter Linnet, kind: love}
    - {dice: 1d10, name: "Was the winter my fault?", kind: question}
    - {dice: 1d12*, name: "", kind: to be named in play}
  ties:
    Sir Osric Vane: He guarded the tower that night. Does he know what you know?
    Wick: The child works your bellows, and you have never said thank you.
    Sister Brannoch: She blessed your first bell, and will not look at this one.

- name: Sir Osric Vane
  build: Questing Knight
  icon: visored-helm
  story: >-
    You were the Queen’s champion until she walked into the snow to ask the winter for terms. She told you to stay
    behind, and you obeyed. A fortune-teller once said that you would die within sound of a bell, so everyone
    thought it very brave when you offered to escort this one.
  attributes:
    - {dice: 3d4, name: Puissance, kind: all that anyone can learn}
    - {dice: 2d6, name: "My old horse, Patience", kind: love}
    - {dice: 2d8*, name: "", kind: to be named in play}
    - {dice: 1d10, name: I will die within sound of a bell, kind: doom}
    - {dice: 2d12, name: I will bring the Queen home, kind: oath}
  ties:
    Maud Ferrier: She talks to you as if you were a cart. It is restful.
    Wick: The child has the Queen’s way of frowning. You try not to think about it.
    Sister Brannoch: You unhorsed her once, when she had another name.

- name: Sister Brannoch
  build: Oathbound
  icon: wax-seal
  story: >-
    As Red Brannoch you held the high road for nine years, and buried those who would not pay. Then a traveller whom
    you had robbed came back to bring you a blanket. You took the veil that week. Your old band still keeps the
    pass, under your brother, and the bell must go through it.
  attributes:
    - {dice: 2d4, name: Puissance, kind: all that anyone can learn}
    - {dice: 2d6, name: "My brother Col, in spite of all", kind: love}
    - {dice: 1d8*, name: "", kind: to be named in play}
    - {dice: 3d10, name: Nobody else dies on this road, kind: oath}
    - {dice: 1d12, name: The dead will ask for me by name, kind: doom}
  ties:
    Maud Ferrier: You know the look of someone who needs to confess.
    Sir Osric Vane: He means to die up there. You have sworn that he will not.
    Wick: You were that age when you first went wrong.

- name: Wick
  build: Destined Youth
  icon: falling-star
  story: >-
    You were found in the foundry’s ash-pit thirteen years ago, warm and perfectly cheerful. You sweep, you work the
    bellows, and you were told to stay at home, so you hid under the bell. Snow melts a little where you have been
    standing. You had assumed that it did that for everyone.
  attributes:
    - {dice: 1d4, name: Puissance, kind: all that anyone can learn}
    - {dice: 1d6, name: "Who left me in the ashes?", kind: question}
    - {dice: 2d8*, name: "", kind: to be named in play}
    - {dice: 2d10*, name: "", kind: to be named in play}
    - {dice: 2d12*, name: "", kind: to be named in play}
  ties:
    Maud Ferrier: You would do anything to hear her say “well done”.
    Sir Osric Vane: He is everything that you want to be. Why is he so sad?
    Sister Brannoch: She saw you hide, and said nothing.
