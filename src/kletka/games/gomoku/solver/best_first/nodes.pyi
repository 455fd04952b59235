# nodes.pxd as mypy sees it. The module exists only at compile time.

BY_FOURS: int
LEAF_PLIES: int
ANSWERS_HEAD: int
NODE_HEAD: int
EDGE_WORDS: int
DEFENDING: int
WHITE_WINS: int
NEVER: float

class Settings:
    def __getattr__(self, name: str) -> float: ...

class Answers:
    digest: int
    count: int
    size: float
    otherwise: int
    listed: list[int]

class Edge:
    win: int
    hint: int
    cost: float
    work: float
    weight: float
    urgency: float
    cell: int
    is_delay: bool
    is_busy: bool
    saw_pass: bool

class Node:
    key: int
    win: int
    cost: float
    work: float
    count: int
    is_complete: bool
    edges: list[Edge]

def make_step(move: int, answers: int) -> int: ...
def defence_of(step: int) -> int: ...
def move_of(step: int) -> int: ...
def symmetry_of(step: int) -> int: ...
def answers_of(step: int) -> int: ...
def without_defence(step: int) -> int: ...
def with_symmetry(step: int, symmetry: int) -> int: ...
def with_answers(step: int, answers: int) -> int: ...
def mixed(digest: int, word: int) -> int: ...
