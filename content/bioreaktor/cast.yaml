# A History is a marked word: [word](type die). Opus, Vita, Essence and the list of Histories are worked out.
- name: Odile Karsk
  domain: Destruction
  progress: 4
  biography: >-
    For nineteen years I was a [firefighter](affinity d6), and I was proud that nothing I loved had ever burned. I went
    into the Institute on the night of the Bloom and came out carrying a stranger. The fire came out with me. My
    daughter [Pia](bond d6) thinks that I left because I stopped caring, and it is safer if she goes on thinking so. I
    sleep in a drained swimming pool, I keep my old [axe](object d4) sharp, and on bad nights I go down to the docks
    and earn my rent as a [boxer](affinity d4).

- name: Emeric Voll
  domain: Mystery
  progress: 4
  biography: >-
    I was the Institute’s [archivist](affinity d6), which means that I filed the warnings. Nobody asked for my
    [pass key](object d4) back, as I am officially dead. I have become a tolerable [liar](affinity d4). I live above a
    shut cinema with eleven thousand stolen [index cards](object d4), and every Thursday I play chess with
    [Inspector Brandt](bond d4), who is hunting me and has not yet worked out why she keeps forgetting my face.

- name: Juno Adeyemi
  domain: Motion
  progress: 4
  biography: >-
    I was the fastest [courier](affinity d6) in Vessen before I could cheat. I was born on a barge in
    [the Shallows](bond d6), where everybody drank the river and nobody answers the door to a uniform. On the night of
    the Bloom I fell off the Tollgate Bridge, and took four minutes to land. I still ride the same green
    [bicycle](object d4). The Custodians took my brother [Sami](bond d4) in the spring, and I have a parcel for whoever
    signed the order.

- name: Father Anselm Roe
  domain: Flesh
  progress: 4
  biography: >-
    I was an army [surgeon](affinity d6) until I could not stand it, and then a [preacher](affinity d4) until I could
    not believe it. Now wounds close when I touch them, and the people of [Saint Orla’s](bond d4) leave candles on my
    step, which I wish they would not. I run a [clinic](object d4) in the crypt. I have told nobody that I hear
    [the Reaktor](bond d4) when I work, or that it sounds so much like a frightened child.
