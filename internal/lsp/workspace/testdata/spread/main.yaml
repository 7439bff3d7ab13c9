trees:
  Main:
    - if: temper == 'angry' and sentry.hp > 1 and sentry.pace < quarrels
      then:
        - run: Talk
        - log: ${sentry.rank}
