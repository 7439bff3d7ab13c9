# Kill five rats: the innkeeper gives the quest, the journal counts, and she pays once. The game sends Died.
variables:
  gold: 0
  rats_killed: 0

events:
  Died: {}

start: [Innkeeper]

prefabs:
  Rat:
    tags: [Enemy.Rat]
  Bat:
    tags: [Enemy.Bat]

entities:
  hero:
    external: true
    shape:
      circle: 8
    tags: [Player]
  innkeeper:
    interactable:
      prompt: Talk

machines:
  Rats:
    quest: Rats in the cellar
    start: Hunt
    states:
      Hunt:
        journal: Kill five rats (${rats_killed} of 5)
        run: # it hears every rat, also those that are spawned later, so no rat needs a script
          while: true
          do:
            - wait_for: {event: Died, tagged: Enemy.Rat}
            - set:
                rats_killed: rats_killed + 1
        when: {if: rats_killed >= 5, to: Return}
      Return:
        journal: Tell the innkeeper
        on:
          Thanked:
            do:
              set:
                gold: gold + 10
            to: end

trees:
  Innkeeper:
    do:
      while: true
      do:
        - wait_for: {event: Interact, at: innkeeper}
        - selector:
            - when: quest('Rats') == 'unknown'
              sequence:
                - say: {who: Innkeeper, text: My cellar is full of rats. Kill five.}
                - launch: Rats
            - when: in_state('Rats', 'Return')
              sequence:
                - emit: Thanked
                - say: {who: Innkeeper, text: Quiet at last. Take this.}
            - when: quest('Rats') == 'active'
              say:
                who: Innkeeper
                text: ${5 - rats_killed} to go.
            - say: {who: Innkeeper, text: Not a squeak since.}

# Steps that the scenarios share.
x-talk: &talk
  sequence:
    - interact: hero
    - tick: 1
x-kill-rat: &kill_rat
  sequence:
    - spawn: Rat
      as: rat
    - emit: {event: Died, to: rat}
    - despawn: rat
    - tick: 1

scenarios:
  five rats pay once:
    - *talk
    - answer: 1
    - repeat: 3
      do: *kill_rat
    - *talk
    - expect_line: 2 to go.
    - answer: 1
    - repeat: 2
      do: *kill_rat
    - *talk
    - answer: 1
    - tick: 1
    - expect: quest('Rats') == 'done' and gold == 10
    - *talk
    - expect_line: Not a squeak since.
    - expect: gold == 10

  bats do not count, nor do rats before the quest:
    - *kill_rat
    - *talk
    - answer: 1
    - tick: 1
    - spawn: Bat
      as: bat
    - emit: {event: Died, to: bat}
    - tick: 1
    - expect: quest('Rats') == 'active' and rats_killed == 0
