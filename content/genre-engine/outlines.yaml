# One outline watches each kind of clue.
- title: The Murderer
  type: Outline
  clue: Body
  icon: dripping-knife
  stirring: Someone from the cup asks, kindly, how much she knows.
  role: The killer, who has been so helpful.
  flashback: The first death, through the killer’s eyes, and why.
  showdown: They are alone, and the killer is nearer the door.
- title: The Conspiracy
  type: Outline
  clue: Plot
  icon: puppet
  stirring: Pursuers appear. From now on they arrive as each scene ends.
  role: The mastermind. Draw again for the friend who reports to them.
  flashback: The meeting at which she was chosen.
  showdown: She is brought to the top floor, and offered a job.
- title: The Visitation
  type: Outline
  clue: Omen
  icon: tentacles-skull
  stirring: A place on the sheet is gone. Cross it out.
  role: The one who called it here, and cannot send it back.
  flashback: The night of the bargain. Show what they got for it.
  showdown: It arrives at her home, and it knows her name.
- title: The Impostor
  type: Outline
  clue: Mask
  icon: duality-mask
  stirring: Someone from the cup denies a talk that you all heard.
  role: The impostor. Draw again for the only one who believes her.
  flashback: Their first scene with her, with what they did once she had left.
  showdown: In a crowded room, they accuse her first.
- title: The Big Score
  type: Outline
  clue: Loot
  icon: strongbox
  stirring: Her home is turned over. Nothing is missing; something is added.
  role: The brains. Draw again for the one who will take the fall.
  flashback: The plan, laid out on a table. She is the salt cellar.
  showdown: Inside the vault, with the sirens two streets away.
- title: The Reckoning
  type: Outline
  clue: Scar
  icon: broken-heart
  stirring: Something that she buried long ago is left on her step.
  role: The one she wronged, who has known her all along.
  flashback: That day as she tells it. Then that day as it was.
  showdown: They meet where it happened. An apology may not be enough.

# Two cards that pass to the left after each scene.
- title: The Lead
  type: Pass left after each scene
  icon: director-chair
  color: "#33393f"
  text: You play the hero.
  go: somewhere, and say what she does there.
  choose: a genre. Draw minor, or name an open question and draw major.
  write: any new ability on the sheet.
- title: The World
  type: Pass left after each scene
  icon: modern-city
  color: "#33393f"
  text: You play everything else.
  show: the place, and one person or thing in it.
  read: the card aloud, and bend it to fit.
  record: new names, questions and clues on the sheet, and tickets for the cup.
