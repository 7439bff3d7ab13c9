# A quest across two levels: the smith in town wants three lumps of ore from the mine, and then has a sword to sell.
variables:
  gold: 5
  ore: 0

start: [town, OreQuest]

prefabs:
  Exit:
    volume:
      box: [20, 60]
      tag: Player
    scripts: [Travel]
  Ore:
    interactable:
      prompt: Dig
    scripts: [Dig]

entities:
  hero:
    external: true
    shape:
      circle: 8
    tags: [Player]

levels:
  town:
    entities:
      smith:
        at: [-100, 0]
        interactable:
          prompt: Talk
      to_mine:
        prefab: Exit
        at: [200, 0]
        variables: {from: town, to: mine, arrive: [40, 0]}
  mine:
    entities:
      to_town:
        prefab: Exit
        at: [0, 0]
        variables: {from: mine, to: town, arrive: [160, 0]}
      ore_1: {prefab: Ore, at: [100, -60]}
      ore_2: {prefab: Ore, at: [160, 60]}
      ore_3: {prefab: Ore, at: [220, -60]}

trees:
  Travel:
    inputs:
      from: text
      to: text
      arrive: vec
    do:
      - wait_for: Volume.Enter
      - teleport:
          entity: event.other
          to: arrive
      - unload: ${from}
      - load: ${to}

  Dig:
    do:
      - wait_for: Interact
      - set:
          ore: ore + 1
      - despawn: self

  # It starts with the game, so it goes on whichever level is loaded.
  OreQuest:
    do:
      - while: not tagged('Quest.Ore.Taken')
        do:
          - &talk
            wait_for:
              event: Interact
              at: smith
          - ask:
              who: Smith
              text: No ore, no swords. Will you fetch me three lumps?
              options:
                - text: I will.
                  do:
                    tag: Quest.Ore.Taken
                - text: Not now.
      - *talk
      - while: ore < 3
        do:
          - say:
              who: Smith
              text: I need ${3 - ore} more.
          - *talk
      - set:
          ore: ore - 3
          gold: gold + 20
      - tag: Quest.Ore.Done
      - say:
          who: Smith
          text: Good ore. Here is twenty for it.
      - while: true
        do:
          - *talk
          - run: Shop

  Shop:
    do:
      ask:
        who: Smith
        text: You have ${gold} gold. What will it be?
        options:
          - text: A sword, for 25.
            when: gold >= 25 and not tagged(hero, 'Item.Sword')
            do:
              - set:
                  gold: gold - 25
              - tag:
                  entity: hero
                  tag: Item.Sword
          - text: Nothing today.

# Steps that the scenarios share.
x-to-mine: &to_mine
  sequence:
    - teleport: {entity: hero, to: to_mine}
    - tick: 2
x-to-town: &to_town
  sequence:
    - teleport: {entity: hero, to: to_town}
    - tick: 2
x-use: &use
  sequence:
    - interact: hero
    - tick: 1
x-greet: &greet
  sequence:
    - teleport: {entity: hero, to: smith}
    - *use

scenarios:
  two trips to the mine buy a sword:
    - tick: 1 # loads the town
    - *greet
    - answer: 1
    - *to_mine
    - expect: not alive(smith) and position(hero) == vec(40, 0)
    - teleport: {entity: hero, to: ore_1}
    - *use
    - *to_town
    - *greet
    - expect_line: I need 2 more.
    - answer: 1
    - save_and_restore: true
    - *to_mine
    - expect: not alive(ore_1) and alive(ore_2)
    - teleport: {entity: hero, to: ore_2}
    - *use
    - teleport: {entity: hero, to: ore_3}
    - *use
    - *to_town
    - *greet
    - answer: 1
    - expect: tagged('Quest.Ore.Done') and ore == 0 and gold == 25
    - *greet
    - answer: 1
    - tick: 1
    - expect: tagged(hero, 'Item.Sword') and gold == 0
    - *greet
    - expect_line:
        text: You have 0 gold. What will it be?
        options: [Nothing today.]

  the smith asks again after a no:
    - tick: 1
    - *greet
    - answer: 2
    - tick: 1
    - expect: not tagged('Quest.Ore') and not input_locked()
    - *greet
    - answer: 1
    - tick: 1
    - expect: tagged('Quest.Ore.Taken')
