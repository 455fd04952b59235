problem_format_version: 2025-09
name:
  en: The Fleet Check
  ru: Проверка флота
uuid: 029f4189-b15d-4ee5-ad44-1287b17be739
source: kletka
limits:
  time_limit: 1
  memory: 256
  code: 40
