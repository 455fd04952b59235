problem_format_version: 2023-07-draft
name: {en: Sum, ru: Сумма}
limits: {time_limit: 2}
