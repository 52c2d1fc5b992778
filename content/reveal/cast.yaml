- name: Agnes Crake
  role: The widow
  icon: shut-rose
  known as: >-
    Sir Mordaunt brought her home from a northern voyage thirty years ago, with no luggage and no surname. She has not
    left the island since. She is bearing up wonderfully.
  secret identity: >-
    You are a seal-woman. Mordaunt took your skin while you slept on a rock, and you have been cold ever since. In
    spring you began putting foxglove in his tea, enough for ten men. He thanked you every night and went on living.
    You do not know what killed him at last.
  agenda:
    - Find your sealskin. It is somewhere in this house.
    - Go home on the morning tide, and take Flora with you.
  ties:
    Flora Crake: You love her more than the sea. She does not know what half of her is.
    Gideon Stroud: You have loved him in silence for ten years. A lady may not speak first to her butler.
    Desmond Ash: You fear him. A doctor must have noticed the foxglove, and he has said nothing.
  senses: second sight

- name: Barnaby Crake
  role: The heir
  icon: top-hat
  known as: >-
    The only son, given up for lost when the *Halcyon* went down last winter. He walked in on Tuesday with a sunburn
    and a marvellous story. He has forgotten a surprising amount about his childhood.
  secret identity: >-
    You are Tom Fenn, a resting actor. You shared a cabin with Barnaby, and then a spar, and in the morning you had
    his ring and he had gone under. You saw a lamp on the shore that night, where no lamp should be. You had planned
    to stay a week. Then you met his sister.
  agenda:
    - Get the will read, with your name in it, and leave rich.
    - Keep Flora from harm, even if that spoils everything.
  ties:
    Flora Crake: You are in love with her, and she calls you brother. You must never let it show.
    Constance Pell: She chills you. She looks at you as if she had seen the play before.
    Hester Quill: You loathe her. She knows your real name, and wants half of all that you inherit.
  senses: sharp ears

- name: Constance Pell
  role: The governess
  icon: open-book
  known as: >-
    Engaged in April to finish Miss Flora’s French. She came with excellent references and one very heavy trunk.
    She takes long walks at night, for her health.
  secret identity: >-
    You hunt the unquiet dead for the Lantern Society, and something in this house has lived too long. You asked for
    the post because you married Barnaby Crake in Lisbon, and he sailed ahead on the *Halcyon* to tell his family.
    The man who is using his name is a stranger. To say so is to say who you are.
  agenda:
    - Learn who wrecked the *Halcyon*, and make them answer for it.
    - Find the thing that will not die, and see that it does.
  ties:
    Barnaby Crake: You hate him, but he is the last person who saw your husband alive.
    Kit Sparrow: You are fond of him, and he leaves wet footprints. Your oath forbids you to spare the dead.
    Ivo Marsh: He is your one friend here. He was kind when he found you weeping on the shore.
  senses: sharp eyes, second sight

- name: Desmond Ash
  role: The doctor
  icon: stethoscope
  known as: >-
    A brilliant man, who left Edinburgh in a hurry. He has called on Sir Mordaunt every single day since March, and
    was quick to say that the death was an accident.
  secret identity: >-
    Sir Mordaunt died in March, and you brought him back with a galvanic engine and a prayer that Emeric taught you.
    It was the triumph of the age, and you can tell nobody. Tonight he fell in the sea, and the salt stopped him.
    There are two small handprints bruised on his chest.
  agenda:
    - Get the body to yourself, and take out the engine before anyone opens his shirt.
    - Find a better subject. Somebody here is said not to age.
  ties:
    Emeric Vane: You swore on your life never to stand in his way. It was the price of the prayer.
    Agnes Crake: You are sick with guilt. She was nearly free, and you gave her eight more months of him.
    Jessamy Lark: You envy her bitterly. She is applauded for pretending to do what you have done.
  senses: sharp eyes

- name: Emeric Vane
  role: The chaplain
  icon: prayer-beads
  known as: >-
    A gentle, damp, stooping man who christened both the Crake children. His chapel has no bell, yet his palms are
    rough with rope.
  secret identity: >-
    You tend the bell that hangs in the flooded crypt. Every thirty years the sea is owed one Crake by blood, given at
    the boathouse steps. If none is given by dawn, it will take the house and everyone in it. Mordaunt tried to pay
    tonight and failed. Somebody has taken the bell’s tongue, and you need it for the rite.
  agenda:
    - Find the bell’s tongue, and give the sea a Crake by dawn.
    - Find any Crake but Flora.
  ties:
    Flora Crake: You held her at the font. You love her as your own.
    Lavinia Thorne: Your order has obeyed her for longer than makes sense. You may never raise a hand to her.
    Gideon Stroud: You heard his mother’s last confession, and may not repeat it. He is Mordaunt’s son.
  senses: sharp ears, second sight

- name: Flora Crake
  role: The daughter
  icon: flower-emblem
  known as: >-
    Nineteen, obedient and good at watercolours. She has never been allowed near the water. She came down to dinner
    late tonight, in a different dress.
  secret identity: >-
    At dusk your father took you by the wrist and walked you down the boathouse steps, saying that it was owed. His
    hand was as cold as a fish. You pushed him. Then you screamed, and the sky screamed too, and the gale has blown
    ever since. You can feel it in your chest, like a second breath.
  agenda:
    - Find out what was owed, to whom, and what you are.
    - Leave this island alive, and on your own terms.
  ties:
    Agnes Crake: You adore her, and cannot bear that she should learn what you did.
    Barnaby Crake: You were seven when he left. What you feel now is not sisterly, and it horrifies you.
    Hester Quill: You dread her. She was at the library window, which overlooks the boathouse.
  senses: second sight

- name: Gideon Stroud
  role: The butler
  icon: bow-tie
  known as: >-
    Born in the scullery and risen by merit. He has never been seen to hurry, sit or smile. He takes one night off a
    month, and does not say where he goes.
  secret identity: >-
    You are the Black Dog that guards the causeway, as one Crake in each generation must. That is how you knew.
    Mordaunt married your mother, a kitchen maid, in his youth, and hushed it up for a better match. The house is
    yours by right. The proof is pinned inside the Black Ledger.
  agenda:
    - Get the Ledger, and decide whether you dare to be a Crake.
    - Let nobody under this roof be killed. You are its guardian.
  ties:
    Agnes Crake: You love her, and she is your father’s widow. You hid her sealskin so that she could not leave.
    Kit Sparrow: You have shared the servants’ hall for thirty years and he is still sixteen. You will never ask.
    Ivo Marsh: You despise him. On the night of the wreck you smelled lamp oil on his coat.
  senses: sharp ears

- name: Hester Quill
  role: The solicitor
  icon: scales
  known as: >-
    The dry half of Quill and Quill, here to read the will. She remembers everybody’s birthday. People find this
    less pleasant than they expect.
  secret identity: >-
    The Black Ledger is your life’s work: a page for every sinner on this coast, in a cipher that any patient fool
    could break. Mordaunt took the blame and a tenth. Now it has gone from his desk, and so has the will. You know that
    “Barnaby” is an actor called Fenn, and at dusk you saw Flora come up from the boathouse alone.
  agenda:
    - Recover the Ledger before anybody knows the handwriting.
    - Have the will leave everything to someone whom you own.
  ties:
    Jessamy Lark: She is the baby that you left on a doorstep. Hers is the one page that you have kept blank.
    Lavinia Thorne: She terrifies you. You traced her back through nine parish registers, and found no birth.
    Barnaby Crake: You are bleeding him white, and are annoyed to find that you like him.
  senses: sharp eyes, sharp ears

- name: Ivo Marsh
  role: The ferryman
  icon: anchor
  known as: >-
    He brought the mourners over, and the weather has kept him. He was first on the beach after the *Halcyon*, and
    carried up the bodies himself. He has not touched a drink since.
  secret identity: >-
    Sir Mordaunt paid you fifty pounds to hang a lamp on the wrong rock. He said that she carried only wool. Forty
    drowned, his own son among them, and he laughed and said, “That should settle it.” A week later he was in a fury:
    it had not counted. Your receipt is in the Black Ledger.
  agenda:
    - Burn the Ledger, or find the courage to read your page aloud.
    - Save one life tonight. It would be a start.
  ties:
    Constance Pell: You love her. She lost somebody on that ship, and you must never tell her.
    Jessamy Lark: You are in mortal fear of her. In the boat she hummed the hymn that they sang as they sank.
    Gideon Stroud: You hate him for the way that he sniffs when you come in.
  senses: sharp eyes

- name: Jessamy Lark
  role: The medium
  icon: crystal-ball
  known as: >-
    Madame Lark, of Bayswater and the Beyond, has been engaged to ask Sir Mordaunt a few last questions. She has
    admired all the silver, piece by piece.
  secret identity: >-
    You are the Magpie, the best thief in England, and you believe in nothing. Your spirits are cheesecloth and a
    cracking toe. But as you crossed the water forty voices began to talk at once, and they have not stopped. They say
    *false light*. They say *one of the living is not*. They say *the oldest Crake can end it*.
  agenda:
    - Hold your séance, and find out what will make the voices stop.
    - Leave with the three most valuable things in the house.
  ties:
    Hester Quill: You distrust her kindness. She has twice paid your bail, and never sent a bill.
    Kit Sparrow: You were a child that nobody wanted, too. You will never cheat him or lie to him.
    Desmond Ash: He makes your skin crawl. The voices fall silent when he passes.
  senses: sharp eyes, second sight

- name: Kit Sparrow
  role: The boot boy
  icon: chelsea-boot
  known as: >-
    A thin lad of sixteen who does the boots, the lamps and whatever else is shouted. His hair is always wet. Guests
    forget him as soon as he has left the room.
  secret identity: >-
    You are Christopher Crake. Thirty years ago tonight your brother Mordaunt held you under at the boathouse steps,
    to pay the family’s debt to the sea. You came back up the steps, and nobody knew you, so you made yourself useful.
    The rite needs the tongue of the drowned bell. You stole it this morning, hid it, and cannot remember where.
  agenda:
    - See that no other child is given to the sea.
    - Make somebody say your real name. Then you can rest.
  ties:
    Lavinia Thorne: You hate her. She held the lamp, and told Mordaunt to mind his cuffs.
    Flora Crake: She is your niece, and the only one who says thank you. You would drown again for her.
    Emeric Vane: He rang the bell for you. You cannot speak to him unless he speaks first.
  senses: sharp ears, second sight

- name: Lavinia Thorne
  role: The dowager
  icon: pearl-necklace
  known as: >-
    Lady Thorne is some sort of aunt. She attends all the family’s funerals and none of its weddings. She is the very
    image of the Elizabethan portrait in the hall, and is tired of hearing so.
  secret identity: >-
    The portrait is you. Drowning off this rock in 1571, you promised the sea one of your blood every thirty years,
    and it has let you be ever since. Unpaid at dawn, it will take the house and all within. It would take *you* in full
    and final settlement. You have known that for three centuries, and have never found the moment.
  agenda:
    - See the sea paid by dawn, by somebody else.
    - Let nobody work out that you are a Crake.
  ties:
    Emeric Vane: He is your creature, and you despise him for it. He knows the rite, but not who you are.
    Kit Sparrow: You cannot look at him. He is the only one who ever came back.
    Agnes Crake: You envy her to the point of hatred. The sea loves her, and only ever bargained with you.
  senses: sharp ears
