# A boss with phases: it walks its round, then hides behind skeletons, then rages. The game sends Hit.
events:
  Hit: {damage: {type: int, required: true}}

prefabs:
  Skeleton:
    tags: [Minion]

entities:
  lich:
    variables:
      hp: 100
      round: [[0, 0], [120, 0], [60, 80]]
      graves: [[-40, 40], [160, 40]]
    scripts: [Lich]
  gate:
    at: [200, 0]
    shape:
      box: [16, 64]
    body: static

machines:
  Lich:
    start: Calm
    on: {Died: Dead} # in every state
    states:
      Calm:
        run:
          run: {script: Fight, with: {speed: 40}}
        when: {if: self.hp <= 60, to: Shielded}
      Shielded: # nothing listens for Hit here
        enter:
          each: {in: self.graves}
          as: grave
          do:
            spawn: {prefab: Skeleton, at: grave}
        when: {if: count_tagged('Minion') == 0, to: Angry}
      Angry:
        run:
          run: {script: Fight, with: {speed: 120}}
      Dead:
        enter:
          - each: Minion
            as: minion
            do:
              despawn: minion
          - disable: gate

trees:
  Fight:
    inputs:
      speed: float
    do:
      parallel:
        - while: true
          do:
            each: {in: self.round}
            as: spot
            do:
              - walk: {entity: self, to: spot, speed: speed}
              - wait: 1s
        - while: true
          do:
            - wait_for: Hit
            - set:
                self.hp: self.hp - event.damage
            - if: self.hp <= 0
              then:
                emit: {event: Died, to: self}

# A step that the scenarios share.
x-hit: &hit
  sequence:
    - emit: {event: Hit, to: lich, data: {damage: 45}}
    - tick: 1

scenarios:
  the phases come in order:
    - tick: 2s
    - expect: in_state(lich, 'Lich', 'Calm') and position(lich).x > 0
    - *hit
    - expect: in_state(lich, 'Lich', 'Shielded') and count_tagged('Minion') == 2
    - *hit
    - expect: lich.hp == 55
    - each: Minion
      as: minion
      do:
        despawn: minion
    - tick: 2
    - expect: in_state(lich, 'Lich', 'Angry')
    - *hit
    - *hit
    - expect: in_state(lich, 'Lich', 'Dead') and not enabled(gate)

  one great blow ends it in any phase:
    - tick: 1
    - emit: {event: Hit, to: lich, data: {damage: 500}}
    - tick: 2
    - expect: in_state(lich, 'Lich', 'Dead') and count_tagged('Minion') == 0
