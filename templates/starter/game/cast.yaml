# One entry for each character. Add any field that you like, and it appears on the sheet.
- name: Magpie
  role: The climber
  icon: raven
  sneak: 2
  fiddle: 1
  bluff: 0
  story: Raised by a chimney sweep, and has not used a front door since.
  agenda: The portrait on the landing is of your mother. Find out why it hangs here.

- name: Doctor Tumbler
  role: The locksmith
  icon: padlock
  sneak: 0
  fiddle: 2
  bluff: 1
  story: Built half the safes in the city, and was paid for none of them.
  agenda: You left your maker's mark inside the safe. File it off before the others see.

- name: The Duchess
  role: The face
  icon: domino-mask
  sneak: 1
  fiddle: 0
  bluff: 2
  story: Has never been invited anywhere, and has never been asked to leave.
  agenda: You have promised the sapphire to two buyers. Leave with it and with a copy.
