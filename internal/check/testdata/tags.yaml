variables: {colour: red}
prefabs:
  Rat: {tags: [Enemy.Rat]}
entities:
  hero: {external: true, tags: [Hero]}
  hall: {volume: {circle: 9, tag: Enemy}}
  vault: {volume: {circle: 9, tag: Thief}} # warn never-tagged
levels:
  town: {entities: {mayor: {tags: [Official]}}}
sequences:
  Intro: {length: 1s}
choosers:
  Mood:
    - {when: "tagged('Raining')", value: sad} # warn never-tagged
    - {value: glad}
trees:
  Quest:
    do:
      - tag: Quest.Done
      - tag: {entity: hero, tag: "Key.${colour}"}
      - wait_until: tagged('Quest') and tagged(hero, "Key.red") and tagged(hero, 'Key') and count_tagged('Official') > 0
      - wait_until: tagged('Quest.' + colour) or tagged('Paid')
      - wait_until: tagged('Quest.Done.Twice') # warn never-tagged
      - wait_until: count_tagged('Enemy.Bat', hall) == 0 # warn never-tagged: did you mean "Enemy.Rat"?
      - wait_for: {event: Interact, at: hall}
      - log: hello
        when: tagged(event.other, 'Noble') # warn never-tagged
      - each: {tagged: Ghost} # warn never-tagged
        do: {log: boo}
triggers:
  - {id: A, kind: area_enter, volume: hall, sequence: Intro} # warn never-tagged: "Player"
  - id: B
    kind: area_enter
    volume: vault
    sequence: Intro
    by: any
    required_tag: Access # warn never-tagged
scenarios:
  as the game does:
    - tag: Paid
    - expect: not tagged('Cheated')
start: [town, Quest]
