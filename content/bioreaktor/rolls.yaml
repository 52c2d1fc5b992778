# The rolls in the examples. `domain: yes` adds the Domain die, and Histories are marked as in the biography.
- title: door
  who: Odile Karsk
  domain: yes
  histories: "[firefighter](affinity d6), [axe](object d4)"
- title: rooftops
  who: Juno Adeyemi
  domain: yes
  histories: "[courier](affinity d6), [the Shallows](bond d6), [bicycle](object d4)"
- title: ledger
  who: Emeric Voll
  domain: yes
  histories: "[archivist](affinity d6), [index cards](object d4)"
- title: checkpoint
  who: Father Anselm Roe
  domain: no
  histories: "[preacher](affinity d4), [Saint Orla’s](bond d4)"
- title: hound
  who: Odile Karsk
  domain: yes
  histories: "[firefighter](affinity d6), [Pia](bond d6), [axe](object d4)"
- title: duck
  who: Odile Karsk
  domain: no
  histories: "[boxer](affinity d4)"
