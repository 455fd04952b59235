problem_format_version: 2025-09
name:
  en: Gomoku in Three Moves
  ru: Гомоку в три хода
uuid: 4dd3b19a-0815-4b21-9019-082d269d4d9a
source: After problem 3683 of the HDU online judge
limits:
  time_limit: 2
  memory: 256
  code: 40
