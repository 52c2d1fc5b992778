# People, places and quests. Each takes its pool from its rank, and every card shares the first one's odds.
- name: The Abbey Goose
  type: Person
  rank: Petty
  icon: goose
  text: She has nested in the bell, on the last live egg in Harrowmere. She **wants** it left exactly where it is.
  odds: &odds >-
    {{ chance(conflict, "A", given="outcome != 'Tie'", digits=0, b=row.value, a=builds["Questing Knight"].attributes[0]) }} on Puissance,
    {{ chance(conflict, "A", given="outcome != 'Tie'", digits=0, b=row.value, a=builds["Questing Knight"].attributes | join("+") | replace("*", "")) }} with everything.
- name: Reeve Hobb
  type: Person
  rank: Stubborn
  icon: two-coins
  text: He keeps the toll bridge, with forty mouths to feed. He **wants** your oxen, and he has done the arithmetic.
  odds: *odds
- name: Linnet Ferrier
  type: Person
  rank: Stubborn
  icon: ice-skate
  text: The founder’s daughter has skated after you, eight months pregnant. She **wants** her mother to come home.
  odds: *odds
- name: Col of the Pass
  type: Person
  rank: Grim
  icon: hooded-assassin
  text: His bandits are down to boiling their belts. He **wants** the bell for its silver, and an apology from his sister.
  odds: *odds
- name: Old Hoar, the Giant
  type: Person
  rank: Dire
  icon: giant
  text: The old bell woke him every year for three centuries. He is rested at last, and he **wants** quiet.
  odds: *odds
- name: The Queen in White
  type: Person
  rank: Fabled
  icon: queen-crown
  text: She asked for terms and got them. While the winter lasts, no child dies. She **wants** you to turn back.
  odds: *odds
- name: The Last Inn
  type: Place
  rank: Petty
  icon: fireplace
  text: There is a fire, and soup, and no one has left since autumn. It **wants** you to stay just one more night.
  odds: *odds
- name: The Singing Mere
  type: Place
  rank: Stubborn
  icon: cracked-glass
  text: The ice will bear the cart or the company, but not both. It **wants** the heaviest thing that you carry.
  odds: *odds
- name: The Glass Orchard
  type: Place
  rank: Stubborn
  icon: shiny-apple
  text: Each frozen apple holds one perfect day from a summer of yours. It **wants** you to keep looking.
  odds: *odds
- name: Gallows Pass
  type: Place
  rank: Grim
  icon: mountain-road
  text: Those who were robbed here stand along the road in the snow. It **wants** each of their names said aloud.
  odds: *odds
- name: The Wolfwood
  type: Place
  rank: Grim
  icon: wolf-howl
  text: The paths close behind whoever walks last, and the howling is in your own voices. It **wants** one straggler.
  odds: *odds
- name: The Thousand Stairs
  type: Place
  rank: Dire
  icon: stone-tower
  text: No cart can climb to the tower, and the bell weighs what you regret. It **wants** you to put it down.
  odds: *odds
- name: Feed the Village
  type: Quest
  rank: Stubborn
  icon: wheat
  text: Nether Sallow is about to eat its seed corn. **Fail**, and the spring will come to empty fields.
  odds: *odds
- name: Find the Clapper
  type: Quest
  rank: Stubborn
  icon: footprint
  text: It went in the night, with someone who loves one of you. **Fail**, and you must ring the bell with something dearer.
  odds: *odds
- name: Wake the Bees
  type: Quest
  rank: Grim
  icon: beehive
  text: They must be told the truth about who has died. **Fail**, and the blossom will never set.
  odds: *odds
- name: Outrun the Storm
  type: Quest
  rank: Grim
  icon: snowing
  text: It has been following the cart like a dog. **Fail**, and the company is scattered over the mountain.
  odds: *odds
- name: Bury the Old Bell
  type: Quest
  rank: Dire
  icon: tombstone
  text: It lies in two halves, whispering who is to blame. **Fail**, and all of Harrowmere hears.
  odds: *odds
- name: Ring In the Spring
  type: Quest
  rank: Fabled
  icon: ringing-bell
  text: Three strokes at dawn, by someone who means it. **Fail**, and the thaw comes only for a price that the winter names.
  odds: *odds
