# A hero needs a trick, and a foe needs dice. The first of each side writes the card text that the others share.
- name: Pip the Brave
  side: hero
  trick: Try Again
  icon: swordwoman
  text: &hero |-
    {{ ":crown-coin: " * params.hero_coins }}
    **{{ tricks[row.trick].name }}!**
    {{ tricks[row.trick].text }}
  flavor: Falls down a lot. Gets up more.
- {name: Sir Hops, side: hero, trick: Try Again, icon: frog-prince, text: *hero, flavor: No kisses. He likes being a frog.}
- {name: Captain Clank, side: hero, trick: Super Hit, icon: vintage-robot, text: *hero, flavor: Runs on toast.}
- {name: Stomp, side: hero, trick: Super Hit, icon: dinosaur-rex, text: *hero, flavor: Tiny arms. Big heart.}
- {name: Wanda Wobble, side: hero, trick: Jinx, icon: witch-flight, text: *hero, flavor: Her spells nearly always work.}
- {name: Socks the Fox, side: hero, trick: Jinx, icon: fox, text: *hero, flavor: Who left that banana there?}

- name: Gloop
  side: foe
  dice: 2
  icon: slime
  text: &foe |-
    {{ ":dice-six-faces-five: " * row.dice }}
    Race it to **{{ params.goal }}**!
  flavor: It is in both of your boots.
- {name: Grumpy Snail, side: foe, dice: 2, icon: snail, text: *foe, flavor: Still chasing you from Monday.}
- {name: Biscuit Bandit, side: foe, dice: 3, icon: raccoon-head, text: *foe, flavor: “What crumbs?”}
- {name: Boo Hoo, side: foe, dice: 3, icon: ghost, text: *foe, flavor: She took your blanket to wear.}
- {name: Bad Goose, side: foe, dice: 4, icon: goose, text: *foe, flavor: Has your hat. Is not sorry.}
- {name: Grub the Goblin, side: foe, dice: 4, icon: goblin-head, text: *foe, flavor: He has all your left socks.}
- {name: Chompy Chest, side: foe, dice: 5, icon: mimic-chest, text: *foe, flavor: It ate the birthday presents.}
- {name: Captain Bones, side: foe, dice: 5, icon: pirate-skull, text: *foe, flavor: He says the bath is his sea now.}
- {name: Old Mossback, side: foe, dice: 6, icon: troll, text: *foe, flavor: He will not share his bridge.}
- {name: Tickle Squid, side: foe, dice: 6, icon: giant-squid, text: *foe, flavor: So many arms. No manners.}
- {name: Mount Grumble, side: foe, dice: 7, icon: rock-golem, text: *foe, flavor: He sat down on the playground.}
- {name: The Big Sneeze, side: foe, dice: 7, icon: tornado, text: *foe, flavor: It blew your bed up a tree.}
- {name: The Three Nos, side: foe, dice: 8, icon: hydra, text: *foe, flavor: “No.” “No.” “And no pudding.”}
- {name: Queen Scorch, side: foe, dice: 8, icon: spiked-dragon-head, text: *foe, flavor: The moon is her night light now.}
