# Each player lays an intensity card in front of them, and covers it with a hotter one to raise.
- title: Calm
  type: Intensity
  value: &die d{{ levels[row.title].size }}
  qty: 4
  icon: candle-flame
  color: "#9a6200"
  text: &odds >-
    Hits on you add **{{ levels[row.title].size }}** to their rating. With a d8 trait against two d8s, you hit
    **{{ chance(attack, "outcome != 'Miss'", intensity=levels[row.title].size, digits=0) }}** of the time, and
    **{{ chance(attack, ["Wound", "Fatal"], given="outcome != 'Miss'", foe_intensity=levels[row.title].size, digits=0) }}**
    of their hits can wound you.
  flavor: I could walk away from this.
- {title: Invested, type: Intensity, value: *die, qty: 4, icon: torch, color: "#b05200", text: *odds, flavor: I did not come here to lose.}
- {title: Passionate, type: Intensity, value: *die, qty: 4, icon: campfire, color: "#c22d0a", text: *odds, flavor: Say that again.}
- {title: Fanatical, type: Intensity, value: *die, qty: 4, icon: wildfires, color: "#a3083c", text: *odds, flavor: Then let it take me too.}

- title: Tax
  type: Impact
  value: Any
  icon: tired-eye
  text: One trait drops a die size, until a five-minute rest after the scene.
  flavor: Give me a moment.
- title: Advantage
  type: Impact
  value: "{{ params.advantage_at }}"
  icon: crossed-swords
  text: Gain **one AP** against this defender. It keeps until you spend it.
  flavor: So that is where it hurts.
- title: Damage
  type: Impact
  value: "{{ params.damage_at }}"
  icon: broken-bone
  text: The trait that the defender just used drops a die size, until it is healed.
  flavor: It used to come so easily.
- title: Wound
  type: Impact
  value: "{{ params.wound_at }}"
  icon: bleeding-heart
  text: "**All** the defender’s traits drop a die size, until the wound is healed."
  flavor: You will remember who did this.
- title: Fatal
  type: Impact
  value: "{{ params.fatal_at }}"
  icon: burning-skull
  text: Decide the defender’s fate. Or keep this card until the scene ends, where they can see it.
  flavor: Now shall we talk?

- title: Think Again
  type: Advantage
  value: "{{ params.reroll_ap }} AP"
  icon: anticlockwise-rotation
  text: Reroll one of your defence dice.
  flavor: You tried that last time.
- title: Twist the Knife
  type: Advantage
  value: "{{ params.maximum_ap }} AP"
  icon: pierced-heart
  text: Your highest die counts as its maximum, for the impact only.
  flavor: I was saving that.
- title: Brace
  type: Advantage
  value: "{{ params.brace_ap }} AP"
  icon: fire-shield
  text: Add **{{ params.brace_bonus }}** to your defence, after the roll.
  flavor: Is that all?
- title: Press Home
  type: Advantage
  value: "{{ params.press_ap }} AP"
  icon: fire-punch
  text: Add **{{ params.press_bonus }}** to your highest die, for both the attack and the impact.
  flavor: This is for all of it.

- title: A Round
  type: Reminder
  icon: rolling-dices
  choose: your intensity, or raise it.
  pick: one of your traits, and a target.
  roll: both. The highest die acts first.
  defend: with one die or both. Those dice can no longer attack.
- title: Healing
  type: Reminder
  icon: bandage-roll
  text: >-
    Everyone heals one damage or wound. A main character with none gains AP against each healing foe she has fought:
    **{{ params.damage_ap }}** for damage, **{{ params.wound_ap }}** for a wound.
