def init():
    print("Расставляю")
    return ["#" * 10] * 10


def makemove(result, moves):
    return 0, 0
