# Each locale has a custom (`text`), and a question (`flavor`) for those who are not leads to answer.
- name: The Orange Terraces
  offers: [Passion, Intrigue]
  senses:
    colour: Lamplit amber
    shape: Stairs without a rail
    scent: Blossom and bruised peel
    sound: Fruit dropping in the dark
    feel: Stone still warm from noon
  text: Whatever is said here after sunset may be denied at breakfast.
  flavor: Who is listening, one terrace down?
  icon: fruit-tree
  color: "#a8430a"
- name: The Well of Rings
  offers: [Passion, Ritual]
  senses:
    colour: Moss green
    shape: A perfect circle
    scent: Wet iron
    sound: Your own voice, late
    feel: A rope worn to silk
  text: Two who drop rings in together are kin for life.
  flavor: Whose ring came up in the bucket?
  icon: well
  color: "#0d6664"
- name: The Dyers’ Steps
  offers: [Passion, Violence]
  senses:
    colour: Every blue there is
    shape: Long, dripping banners
    scent: Vinegar and woad
    sound: Wet cloth slapped on stone
    feel: Slick underfoot
  text: Nobody has rank here, since everyone leaves the same colour.
  flavor: Whose wedding silk is in the vat?
  icon: rolled-cloth
  color: "#2c3a8c"
- name: The Noon Court
  offers: [Violence, Ritual]
  senses:
    colour: Blinding white
    shape: One thin shadow
    scent: Hot sand
    sound: Three hundred fans
    feel: Sweat inside a glove
  text: A duel lasts for as long as the shadow lies on the line.
  flavor: Who has moved the line?
  icon: sundial
  color: "#8a5a00"
- name: The Regent’s Baths
  offers: [Passion, Intrigue]
  senses:
    colour: Turquoise, wavering
    shape: Domes pricked with stars
    scent: Almond oil
    sound: A whisper from the far wall
    feel: Steam on the eyelids
  text: Colours are left at the door, so you may take anyone for a stranger.
  flavor: Who is pretending not to know you?
  icon: water-fountain
  color: "#14617f"
- name: The Saffron Exchange
  offers: [Intrigue]
  senses:
    colour: Red thread on brass
    shape: A pair of scales
    scent: Hay and honey
    sound: Beads flicked along wires
    feel: Dust that gilds the lips
  text: Bids are made by touch, under a cloth, and are binding.
  flavor: What else is for sale today?
  icon: scales
  color: "#9a3c10"
- name: The Pleasure Barge
  offers: [Passion]
  senses:
    colour: Rose and gilt
    shape: A sleeping swan
    scent: Spilt muscat
    sound: Oars, in time with a lute
    feel: Cushions, slightly damp
  text: It does not put in until dawn, whatever happens on board.
  flavor: Who was not invited?
  icon: drakkar
  color: "#b0185a"
- name: The House of Bees
  offers: [Intrigue, Ritual]
  senses:
    colour: Dark honey
    shape: Six-sided rooms
    scent: Smoke and thyme
    sound: One low, endless note
    feel: Tiny feet on your wrist
  text: Every birth, match and death must be told to the hives.
  flavor: What have the bees not been told?
  icon: beehive
  color: "#7d5c00"
- name: The Pearl Stairs
  offers: [Violence]
  senses:
    colour: The grey inside a shell
    shape: Steps going under water
    scent: Weed and lemon
    sound: Knives opening oysters
    feel: Grit in a small cut
  text: Below the tide line there is no law. The tide is going out.
  flavor: What has the water left behind?
  icon: oyster-pearl
  color: "#3d5470"
- name: The Garden of the Unseen
  offers: [Passion, Violence, Ritual]
  senses:
    colour: Olive silver
    shape: Plinths with no statues
    scent: Fig leaves
    sound: Cicadas, stopping
    feel: A name chiselled smooth
  text: Families leave meals here for nobody, and nobody eats them.
  flavor: Who has laid a second spoon?
  icon: ancient-columns
  color: "#48602c"
- name: The Midnight Kitchens
  offers: [Violence, Intrigue]
  senses:
    colour: Copper and ember
    shape: Hooks in a row
    scent: Burnt sugar
    sound: A whetstone
    feel: Flour on everything
  text: Anyone who is fed here owes the cook one true piece of news.
  flavor: Which dish came back untouched?
  icon: hot-meal
  color: "#8c2a1c"
- name: The Hall of Lamps
  offers: [Passion, Intrigue, Ritual]
  senses:
    colour: Mulberry and flame
    shape: An open eye
    scent: Sweet oil, burning
    sound: A thousand people, hushed
    feel: Heat on the face
  text: What is done here is seen by all, and can never be taken back.
  flavor: Which lamp has gone out?
  icon: asian-lantern
  color: "#8f1d6b"
