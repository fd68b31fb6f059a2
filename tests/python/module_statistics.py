# Averages and spreads keep the type of their data, and are rounded only once.
import math
import statistics
from fractions import Fraction
from statistics import NormalDist, StatisticsError, mean, median, pstdev, pvariance, stdev, variance

ints = [2, 4, 4, 4, 5, 5, 7, 9]
floats = [0.1, 0.2, 0.3, 1e9, -1e9, 2.75]
fractions = [Fraction(1, 2), Fraction(1, 3), Fraction(5, 6)]
print(mean(ints), mean(floats), repr(mean(fractions)), mean(range(4)), mean([1, 3.0]), mean(n * n for n in ints))
print(mean([1.0, math.inf]), mean([10**30, 10**30 + 2]), mean([True, False]))
print(statistics.fmean(ints), statistics.fmean([1, 2], [3, 1]), round(statistics.geometric_mean(ints), 10))
print(statistics.harmonic_mean(ints), statistics.harmonic_mean([40, 60], [5, 30]), statistics.harmonic_mean([1.5, 0.0]))
print(median(ints), median([3, 1, 2]), median(floats), median(fractions), statistics.median_grouped(ints, 2))
print(statistics.median_low(ints), statistics.median_high(["b", "a"]), statistics.mode("abbcc"))
print(statistics.multimode([1, 2, 2, 1, 3]), statistics.multimode(""))
print(statistics.quantiles(ints), statistics.quantiles(floats, n=3, method="inclusive"))
print(variance(ints), pvariance(ints), stdev(ints), pstdev(ints), variance(ints, 5), pstdev(ints, 4.5))
print(variance(floats), stdev(floats), pstdev([1e-200, 3e-200]), repr(variance(fractions)), stdev(fractions))

years, sales = [1, 2, 3, 4, 5], [2.5, 3.0, 4.75, 4.5, 7.0]
print(statistics.covariance(years, sales), statistics.correlation(years, sales))
slope, intercept = statistics.linear_regression(years, sales)
print(slope, intercept, statistics.linear_regression(years, sales, proportional=True))

scores = NormalDist(100, 15)
print(scores, scores.variance, scores.zscore(130), (scores - NormalDist(4, 8)) / 2, 1 + 2 * scores)
print(f"{scores.pdf(90):.10f} {scores.cdf(130):.10f}", [round(scores.inv_cdf(p), 8) for p in (1e-20, 0.01, 0.6, 0.99)])
print(NormalDist.from_samples(ints), scores == +scores, [round(x, 8) for x in scores.samples(2, seed=1)])

for attempt in [
    lambda: mean(ints[:0]),
    lambda: median(floats[:0]),
    lambda: statistics.mode(ints[:0]),
    lambda: stdev(ints[:1]),
    lambda: statistics.geometric_mean(floats),
    lambda: statistics.harmonic_mean(floats),
    lambda: statistics.correlation([1, 1], [1, 2]),
    lambda: statistics.covariance(ints, floats),
    lambda: scores.inv_cdf(1.0),
]:
    try:
        print(attempt())
    except StatisticsError as error:
        print(error)
