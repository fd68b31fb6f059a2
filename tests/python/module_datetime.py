# Lengths of time, dates, times and zones: their arithmetic, and their forms as text.
import datetime as module
from datetime import date, datetime, time, timedelta, timezone, tzinfo

span = timedelta(weeks=1, hours=-1.5, milliseconds=2)
hour = timedelta(hours=1)
print(repr(span), span, -span, span.days, span.seconds, span.microseconds, span.total_seconds(), repr(timedelta()))
print(span + hour, span - hour, span * 2, 0.5 * span, span / 7, span / 2.5, span / hour, span // hour, span // 7)
print(span % hour, divmod(span, hour), abs(-hour), span > hour, bool(timedelta()), sum([hour, hour], timedelta()))
print([timedelta(microseconds=n + 0.5).microseconds for n in range(4)], timedelta.max, timedelta.min)

leap = date(2024, 2, 29)
print(repr(leap), leap, leap.weekday(), leap.isoweekday(), leap.toordinal(), leap.isocalendar(), leap.ctime())
print(leap + span, span + leap, leap - hour, leap - date(2000, 1, 1), leap.replace(day=1), date.min, date.max)
print(date.fromordinal(730120), date.fromisocalendar(2020, 53, 7), date(2021, 1, 3).isocalendar()[1])
print([str(date.fromisoformat(text)) for text in ["2024-03-01", "20240301", "2024-W09-5"]], f"{leap:%d %B} {leap}")
print(sorted([leap, date(1999, 12, 31)]), leap == date(2024, 2, 29), len({leap, leap + hour}), module.MAXYEAR)

noon = time(12, 30, 5, 250)
print(repr(noon), noon, noon.isoformat("minutes"), noon.replace(second=0) < noon, noon.strftime("%I:%M %p"), time.max)
print(repr(time.fromisoformat("04:05+02:00")), time(3, tzinfo=timezone(hour)) == time(2, tzinfo=timezone.utc))

moment = datetime(2023, 12, 31, 23, 59, 58, 1500)
print(repr(moment), moment, moment.isoformat(timespec="milliseconds"), moment.date(), moment.time(), moment.ctime())
print(moment + span, moment - span, moment - datetime(2000, 1, 1), moment.replace(year=1, minute=0), datetime.max)
print(datetime.combine(leap, noon), moment == moment.date(), isinstance(moment, date), moment < moment + hour)
print(moment.strftime("%a %A %b %B %c|%C %d %D %e %f %F %G %g %H %I %j %m %M %p %S %T %u %U %V %w %W %x %y %Y %z%Z%%"))
print(leap.strftime("%-m/%-d %_m %H"), datetime.fromtimestamp(moment.timestamp()) == moment)
print(datetime.utcfromtimestamp(1700000000.25), datetime.now().year >= 1970, date.today() >= date(1970, 1, 1))

india = timezone(timedelta(hours=5, minutes=30), "IST")
aware = moment.replace(tzinfo=timezone.utc)
print(repr(aware), aware.astimezone(india), aware.timestamp(), aware == aware.astimezone(india), aware.tzname())
print(repr(india), timezone(-hour), datetime.fromtimestamp(0, india).strftime("%X %z %Z"), aware == moment)
print(aware.astimezone() == aware, aware - moment.replace(tzinfo=india), aware.replace(tzinfo=None) == moment)
for text in ["2024-03-01", "2024-03-01 04:05", "20240301T040506.5Z", "2024-03-01T04:05:06.1234567-03:30"]:
    print(repr(datetime.fromisoformat(text)))


class Summer(tzinfo):
    def utcoffset(self, dt: datetime) -> timedelta:
        return hour + self.dst(dt)

    def dst(self, dt: datetime) -> timedelta:
        return hour if 4 <= dt.month <= 9 else timedelta()

    def tzname(self, dt: datetime) -> str:
        return "summer" if self.dst(dt) else "winter"


print(aware.astimezone(Summer()), aware.replace(month=7).astimezone(Summer()).strftime("%F %R %Z"))

for text, pattern in [
    ("2024-3-01 4:05:06.25", "%Y-%m-%d %H:%M:%S.%f"),
    ("fri, 1  March 24 12:05 AM -0330", "%a, %d %B %y %I:%M %p %z"),
    ("2024131", "%Y%m%d"),
    ("2024 61", "%Y %j"),
    ("2024 09 5", "%Y %W %w"),
    ("2020 53 7", "%G %V %u"),
    ("2024-13-01", "%Y-%m-%d"),
    ("2024-01-32", "%Y-%m-%d"),
    ("2023-02-29", "%Y-%m-%d"),
    ("1", "%Q"),
]:
    try:
        print(datetime.strptime(text, pattern))
    except ValueError as error:
        print(error)

for attempt in [
    lambda: date(2023, 13, 1),
    lambda: leap.replace(year=2023),
    lambda: date(0, 1, 1),
    lambda: time(24),
    lambda: date.max + timedelta(1),
    lambda: timedelta(10**9),
    lambda: date.fromisoformat("2024-3-1"),
    lambda: aware < moment,
    lambda: aware - moment,
    lambda: leap < moment,
    lambda: timezone(24 * hour),
]:
    try:
        print(attempt())
    except (ValueError, TypeError, OverflowError) as error:
        print(repr(error))
