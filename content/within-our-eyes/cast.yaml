# The Regent's household. A tie is a taboo or a strong feeling toward another of the cast.
- name: Elvane
  role: The Regent’s daughter
  icon: pear
  story: >-
    You were raised to be your mother’s Eyes, and have not been asked. Nine years ago you stood silent while your brother
    was made Unseen. You still buy his favourite pears, and let them rot.
  traits:
    - {name: Knows every rite by heart, venue: Ritual}
    - {name: Smiles while she counts, venue: Intrigue}
  reward: Says what she wants
  senses:
    colour: Unripe pear
    shape: A keyhole arch
    scent: Cold wax
    sound: One bracelet, stilled
    feel: Starched linen
  ties:
    Tamsel: "**Taboo.** He is your brother, and Unseen. You may not say his name."
    Dorrec: "**Longing.** He caught you once when you fainted, and you have thought of fainting since."
- name: Dorrec
  role: Captain of the guard
  icon: lantern-flame
  story: >-
    You command two hundred guards in a land with no enemies, and are very good at a thing that nobody needs. You rowed
    the Regent’s son into exile yourself. Last night you saw the boat again.
  traits:
    - {name: Never draws first or twice, venue: Violence}
    - {name: Keeps an oath to the letter, venue: Ritual}
  reward: Lets a slight go by
  senses:
    colour: Old bronze
    shape: A barred gate
    scent: Clove oil
    sound: Boots on wet marble
    feel: A sun-hot wall
  ties:
    Elvane: "**Taboo.** You swore at one well as children. Ring-kin may neither wed nor fight."
    Tamsel: "**Shame.** He thanked you for rowing so smoothly."
- name: Sefa
  role: The Gloved taster
  icon: spoon
  story: >-
    Nobody has touched your skin since you were twelve. You can name a vineyard from one drop, so you know what has been
    in the Regent’s eye salve since spring. You have told no one.
  traits:
    - {name: Notices what you had for supper, venue: Intrigue}
    - {name: Stands a little too close, venue: Passion}
  reward: Reaches out first
  senses:
    colour: Skimmed milk
    shape: A shallow spoon
    scent: Rain on dust
    sound: A held breath
    feel: Kid leather
  ties:
    Maro: "**Taboo.** His cuffs smell of the salve, and a scent may not be named."
    Oriel: "**Desire.** Her hands are stained to the wrist, and touch everything."
- name: Maro
  role: The saffron merchant
  icon: sailboat
  story: >-
    You own forty ships and give the best dinners in Meravel. The salve that you bring the Regent eases her pain and
    clouds her sight. She begged you for it, and made you swear not to tell.
  traits:
    - {name: Gives gifts too large to repay, venue: Intrigue}
    - {name: Weeps easily and means it, venue: Passion}
  reward: Accepts a refusal
  senses:
    colour: Egg-yolk gold
    shape: A full sail
    scent: Saffron and tar
    sound: A laugh from downstairs
    feel: Warm coins
  ties:
    Elvane: "**Envy.** She was born in the room that you have spent your life buying a way into."
    Sefa: "**Dread.** She sniffed the air as you passed, and stopped smiling."
- name: Oriel
  role: Dyer to the court
  icon: rolled-cloth
  story: >-
    You mix the colours that say who belongs to whom. Under your apron you wear a ribbon of the Regent’s mulberry, for a
    wedding that had no witness. You waited eight years, and then you stopped.
  traits:
    - {name: Loves at the top of her voice, venue: Passion}
    - {name: Throws whatever is nearest, venue: Violence}
  reward: Listens to the end
  senses:
    colour: Wet indigo
    shape: A wrung cloth
    scent: Vinegar and roses
    sound: Singing, slightly flat
    feel: Cracked knuckles
  ties:
    Sefa: "**Taboo.** She is Gloved. You made the gloves, and know her hands by the measure."
    Tamsel: "**Fury.** Your husband came home one year after you gave him up."
- name: Tamsel
  role: The Unseen son
  icon: hood
  story: >-
    At nineteen you struck a judge, and all Meravel agreed to stop seeing you. Now you walk through your mother’s house
    like a draught. Whoever answers you breaks the law. You mean to be answered.
  traits:
    - {name: Breaks things to be noticed, venue: Violence}
    - {name: Hears what is said in empty rooms, venue: Intrigue}
  reward: Asks to be forgiven
  senses:
    colour: Driftwood grey
    shape: A gap in a row
    scent: Low tide
    sound: A door, unlatched
    feel: Salt-stiff wool
  ties:
    Oriel: "**Love.** You said her name every morning, so as to keep the use of your voice."
    Maro: "**A grudge.** His ships passed your island every week, and never slowed."
