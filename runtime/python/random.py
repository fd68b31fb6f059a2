# The Mersenne Twister, seeded and used as CPython does, so that a seed gives the same numbers.
import math


@final
class Random:
    _words: list[int]
    _next: int
    # The second of a pair of normal deviates.
    _spare: float | None

    def __init__(self, seed: int | None = None) -> None:
        self.seed(seed)

    def seed(self, a: int | None = None) -> None:
        number = int(native.ReadClock(0) * 1e6) if a is None else abs(a)
        key = [number >> shift & 0xFFFF_FFFF for shift in range(0, max(number.bit_length(), 1), 32)]
        self._words, self._next, self._spare = [19650218], 624, None
        for index in range(1, 624):
            last = self._words[-1]
            self._words.append((1812433253 * (last ^ last >> 30) + index) & 0xFFFF_FFFF)
        index = 1
        for step in range(max(624, len(key))):
            index = self._stir(index, 1664525, key[step % len(key)] + step % len(key))
        for _ in range(623):
            index = self._stir(index, 1566083941, -index)
        self._words[0] = 0x8000_0000

    @unchecked
    def _stir(self, index: int, factor: int, addend: int) -> int:
        words = self._words
        last = words[index - 1]
        words[index] = ((words[index] ^ (last ^ last >> 30) * factor) + addend) & 0xFFFF_FFFF
        if index < 623:
            return index + 1
        words[0] = words[623]
        return 1

    @unchecked
    def _word(self) -> int:
        words = self._words
        if self._next == 624:
            for index in range(624):
                joined = words[index] & 0x8000_0000 | words[(index + 1) % 624] & 0x7FFF_FFFF
                words[index] = words[(index + 397) % 624] ^ joined >> 1 ^ (joined & 1) * 0x9908_B0DF
            self._next = 0
        word = words[self._next]
        self._next += 1
        word ^= word >> 11
        word ^= word << 7 & 0x9D2C_5680
        word ^= word << 15 & 0xEFC6_0000
        return word ^ word >> 18

    def random(self) -> float:
        return ((self._word() >> 5) * 67108864.0 + (self._word() >> 6)) / 9007199254740992.0

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        for shift in range(0, k, 32):
            bits |= self._word() >> max(32 - (k - shift), 0) << shift
        return bits

    def _below(self, limit: int) -> int:
        while True:
            drawn = self.getrandbits(limit.bit_length())
            if drawn < limit:
                return drawn

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        choices = range(start) if stop is None else range(start, stop, step)
        if not choices:
            raise ValueError("empty range for randrange()")
        return self.choice(choices)

    def randint(self, a: int, b: int) -> int:
        if b < a:
            raise ValueError(f"empty range for randrange() ({a}, {b + 1}, {b + 1 - a})")
        return a + self._below(b + 1 - a)

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        deviate, self._spare = self._spare, None
        if deviate is not None:
            return mu + deviate * sigma
        angle = self.random() * math.tau
        radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
        self._spare = math.sin(angle) * radius
        return mu + math.cos(angle) * radius * sigma

    def expovariate(self, lambd: float) -> float:
        return -math.log(1.0 - self.random()) / lambd

    def choice[T](self, seq: _Each[T]) -> T:
        if not seq:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def choices[T](self, population: _Each[T], weights=None, *, k: int = 1) -> list[T]:
        if weights is None:
            return [population[int(self.random() * len(population))] for _ in range(k)]
        if len(weights) != len(population):
            raise ValueError("The number of weights does not match the population")
        bounds = [0.0]
        for weight in weights:
            bounds.append(bounds[-1] + weight)
        if bounds[-1] <= 0.0:
            raise ValueError("Total of weights must be greater than zero")
        draws = [self.random() * bounds[-1] for _ in range(k)]
        return [population[sum([bound <= draw for bound in bounds[1:-1]])] for draw in draws]

    def shuffle[T](self, x: list[T]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    # A small population is copied and shrunk. From a large one, a repeat is drawn again.
    def sample[T](self, population: _Each[T], k: int) -> list[T]:
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        chosen: list[T] = []
        if size <= 21 + (4 ** math.ceil(math.log(k * 3, 4)) if k > 5 else 0):
            pool = list(population)
            for left in range(size, size - k, -1):
                index = self._below(left)
                chosen.append(pool[index])
                pool[index] = pool[left - 1]
            return chosen
        taken: set[int] = set()
        while len(chosen) < k:
            index = self._below(size)
            if index not in taken:
                taken.add(index)
                chosen.append(population[index])
        return chosen


_shared = Random(None)


def seed(a: int | None = None) -> None:
    _shared.seed(a)


def random() -> float:
    return _shared.random()


def getrandbits(k: int) -> int:
    return _shared.getrandbits(k)


def randrange(start: int, stop: int | None = None, step: int = 1) -> int:
    return _shared.randrange(start, stop, step)


def randint(a: int, b: int) -> int:
    return _shared.randint(a, b)


def uniform(a: float, b: float) -> float:
    return _shared.uniform(a, b)


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    return _shared.gauss(mu, sigma)


def expovariate(lambd: float) -> float:
    return _shared.expovariate(lambd)


def choice[T](seq: _Each[T]) -> T:
    return _shared.choice(seq)


def choices[T](population: _Each[T], weights=None, *, k: int = 1) -> list[T]:
    return _shared.choices(population, weights, k=k)


def shuffle[T](x: list[T]) -> None:
    _shared.shuffle(x)


def sample[T](population: _Each[T], k: int) -> list[T]:
    return _shared.sample(population, k)
