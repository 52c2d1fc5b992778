# The questions and their answers are both worked out when the game is built.
- name: The trapdoor
  question: It opens on an even roll of a d8. What is the chance?
  answer: >-
    **{{ probability("d8 % 2 == 0") }}.** The event holds {{ probability("d8 % 2 == 0") * 8 }} of the 8 outcomes.
- name: The blessing
  question: You need {{ params.target }} or more on a d20, and a priest gives you +2. What is the chance now?
  answer: >-
    **{{ probability("d20 + 2 >= target") }}.** A roll of {{ params.target - 2 }} is now enough. Each +1 on a d20 is one more face,
    or {{ chance("d20", 1, digits=0) }}.
- name: The overlap
  question: A d12 finds treasure if it is even, or if it is 10 or more. How often is that?
  answer: >-
    **{{ probability("d12", [2, 4, 6, 8, 10, 11, 12]) }}.** Of 10, 11 and 12, only 11 is not already among the even faces.
- name: The tavern
  question: A d6 gives the first word of its name, and a d20 the second. How many taverns are there?
  answer: >-
    **{{ 1 / probability("d6 == 1 and d20 == 1") }}.** Multiply the outcomes: each first word can meet each second.
- name: The twins
  question: Doubles on 2d6 summon your evil twin. How often does she call?
  answer: >-
    **{{ probability("matching(2d6) == 2") }}.** Doubles are the {{ probability("matching(2d6) == 2") * 36 }} cells on one diagonal of the map.
- name: The wager
  question: A stranger bets that 2d6 will show 6, 7 or 8. You get all the other sums, at even money. Should you play?
  answer: >-
    {{ claim("6 <= 2d6 <= 8", at_most="49%", because="the stranger loses") }}**Yes, but it is closer than it looks.** His three sums
    cover {{ probability("6 <= 2d6 <= 8") * 36 }} cells, so you win {{ probability("not 6 <= 2d6 <= 8") }} of the time. Leave when he asks for the 5 too.
- name: The duel
  question: You and the Count each roll a d6, and he wins ties. How often do you win? Use the first map.
  answer: >-
    **{{ probability("d6 > d6") }}**, or {{ chance("d6 > d6") }}. Take away the ties, and you have half of what is left.
- name: The odd couple
  question: Which reaches {{ params.hard }} more often, 2d6 or d4 + d8? Use the second map.
  answer: >-
    {{ claim(probability("d4 + d8 >= hard") > probability("2d6 >= hard"), because="d4 + d8 reaches a hard target more often") }}**d4 + d8**,
    with {{ probability("d4 + d8 >= hard") * 32 }}/32 against {{ probability("2d6 >= hard") * 36 }}/36. Both average {{ mean("2d6") }},
    but unlike dice make a flatter hill.
- name: The second chance
  question: Your skill is {{ params.skill }} on percentile dice, and you may try twice. Is that {{ params.skill * 2 }}%?
  answer: >-
    **No, {{ chance("min(2d100) <= skill", digits=2) }}.** Count the misses: you fail twice
    {{ probability(percentile, "Failure") }} × {{ probability(percentile, "Failure") }} of the time.
- name: The fumble
  question: A 1 on a d20 drops your sword. In a fight of ten swings, how likely are you to drop it?
  answer: >-
    **{{ chance("min(10d20) == 1") }}.** Multiply ten chances of {{ probability("d20 > 1") }} together, and take that from 1.
    Is your hero meant to be so clumsy?
- name: The gambler
  question: He has rolled 2d6 twenty times without a {{ params.lucky }}, and says that one is due. What is its chance on the next roll?
  answer: >-
    **{{ probability("2d6 == lucky") }}**, as always. The map has no cell for what happened last time.
- name: The duke’s puzzle
  question: On 3d6, both 9 and 10 can be made from six sets of faces. Why does 10 come up more often?
  answer: >-
    **Sets are not outcomes.** 3, 3, 3 falls in one order, but 3, 3, 4 in three. Of the {{ 1 / probability("3d6", 3) }} outcomes,
    {{ probability("3d6", 9) * 216 }} make 9 and {{ probability("3d6", 10) * 216 }} make 10.
