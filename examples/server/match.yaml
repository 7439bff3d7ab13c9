# King of the hill: a bot scores when it holds its spot for a second, while boulders roll across.
variables:
  winner: ""

prefabs:
  Player:
    shape:
      circle: 8
    body: dynamic
    tags: [Player]
    variables:
      score: 0
    scripts: [Score]
  Boulder:
    shape:
      circle: 12
    body:
      kind: dynamic
      mass: 5
    scripts: [Roll]

entities:
  hill:
    volume:
      circle: 40

start: [Rockfall]

trees:
  Score:
    do:
      - while: self.score < 5
        do:
          - walk:
              to: vec(random(-30, 30), random(-30, 30))
              speed: 90
          - wait: 1s
          - if: inside(self, hill)
            then:
              set:
                self.score: self.score + 1
      - if: winner == ''
        then:
          set:
            winner: ${name(self)}

  Rockfall:
    do:
      while: true
      do:
        - spawn:
            prefab: Boulder
            at: vec(random(-40, 40), -100)
        - wait: 1s

  Roll:
    do:
      - push:
          entity: self
          velocity: [0, 120]
      - wait: 2s
      - despawn: self
