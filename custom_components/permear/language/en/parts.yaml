# The words and idioms that sentences are understood by. `chat/understanding/senses.py` lists the senses.
# Entries are separated by commas. "(a|b)" is either, and "[a]" may be left out. Case and accents count for nothing.
# The longest entry wins, and one may stand under several senses. A word that is listed nowhere may be part of a name.
# A gap is safe: a sentence is acted on only if each of its words has a use.
decimal_mark: "."
# 24 if "10:30" can only be the morning.
clock: 12
# What a word ends in when "is" has been run into it.
is_ending: "'s"
# The language whose rules in Unicode's CLDR spell the numbers. `numbers` adds to them.
numbers_as_in: en

values:
  numbers: {100: "hundred, a hundred", 1000: "a thousand", 1100: eleven hundred, 1200: twelve hundred,
    1300: thirteen hundred, 1400: fourteen hundred, 1500: fifteen hundred, 1600: sixteen hundred, 1800: eighteen hundred}
  # Numbers only before a unit of time.
  counts: {1: "a, an, another, a (whole|full), an entire", 2: "a couple [of]", 3: a few}
  # In minutes.
  lengths: {15: "[a] quarter [of] [an] hour", 30: "half [an] hour, a half hour", 45: three quarters of an hour,
    90: "(an|one) hour and a half, one and a half hours", 1440: the next day, 10080: the next week, 20160: a fortnight, 60: the (next|last|past) hour}
  before_the_hour: {30: "half [past]", 15: "[a] quarter past", -15: "[a] quarter to", 5: five past, 10: ten past,
    20: twenty past}
  after_the_hour: {5: oh five}
  fractions: {0.5: and a half}
  weekdays: {0: "Monday, Mondays, Mon", 1: "Tuesday, Tuesdays, Tue, Tues", 2: "Wednesday, Wednesdays, Wed, Weds",
    3: "Thursday, Thursdays, Thu, Thur, Thurs", 4: "Friday, Fridays, Fri", 5: "Saturday, Saturdays, Sat",
    6: "Sunday, Sundays"}
  months: {1: "January, Jan", 2: "February, Feb", 3: March, 4: "April, Apr", 5: May, 6: June, 7: July, 8: "August, Aug",
    9: "September, Sep, Sept", 10: "October, Oct", 11: "November, Nov", 12: "December, Dec"}

senses:
  # Grammar
  word: (front|back|side) (door|gate|garden), alarm, guest (room|bedroom), night light, hot (water|tub), heating, leak,
    smoke, motion, movement, water, charging, washing, cleaning, doorbell, set point, status, state, house, place, flat,
    apartment
  filler: just, really, very, quite, so, too, ever, always, also, then, there, here, as well, own, more, much, even, up,
    down, over, on, at, for, from, with, by the way, btw, like, kind of, sort of, around, roughly, approximately,
    approx, perfectly, totally, completely, absolutely, super, extremely, pretty, definitely, simply, already, yet, ok,
    okay, do, does, have, has, got, having, will, can, should, going to, gonna, be, being, straight, in a row,
    at a time, or so, ish, right away, straight away, at once, immediately, asap, from now on, in [the] future,
    going forward, for me, for us, to me, to us, for now, at all, by accident, accidentally, suddenly, somehow, reading,
    readings, value, values, level, levels, range, thing, things, stuff, damn, bloody, stupid, annoying, constant,
    silly, blasted, flipping, lol, mate, man, dear, buddy, love, quick, quickly, little, a bit, a lot, make sure,
    be sure, as, way, well, constantly, all the time, keep, mark, exactly, one, ones, current, else, whole, entire,
    such, extra, finally, go ahead, honestly, seriously, literally, basically, altogether, entirely, on my phone,
    to my phone, inside, continuously, nonstop, bit, any good, whatsoever, for sure, in total, out there, round here,
    around here, I guess, if you like, for once, ASAP, though, anyway, overall, these days, shall, must, ought to,
    starting today, from today, most, great deal, a great deal, the most, awfully, terribly, frightfully, rather,
    ever so, darling, pal, bro, dude, bruh, fam, guys, tho, tbh, imo, fr, wow, keeps, has stood, stood, gotta, kinda,
    sorta, whatever, particularly, especially, truly, utterly, far, residence, to do with, anything to do with, lmao,
    haha, lmfao, ngl, smh, pretty much, real, v, super duper, mega, proper, for (a bit|a while), itself, able to
  opener: hey, hi, hello, yo, oi, ok, okay, oh, ah, um, uh, er, erm, hmm, ugh, argh, so, well, right, alright, also,
    and also, listen, look, by the way, btw, permear, good (morning|evening|afternoon), sorry, oops, whoops, wait,
    hang on, hold on, cool, great, one more thing, quick question, excuse me, assistant, computer, now then, oh and,
    omg, god, before I (forget|lose track)
  please: please, pls, plz, kindly, do me a (favour|favor) [and], if you (can|could|would|don't mind), if possible,
    be so kind as to, be a dear and, (will|would) ya, ya
  thanks: thanks, thank you, thx, ty, ta, cheers, many thanks, thanks a lot, thank you (very|so) much
  article: the, my, our, your, his, her, their, these, those, this, that, teh, da
  some: a, an
  any: any, anything, something, either, (any|one|either) of, any one of, anywhere, some, whichever, (is|are) there any
  every: every, each, Mondays, Tuesdays, Wednesdays, Thursdays, Fridays, Saturdays, Sundays, weekends, mornings,
    evenings, nights, weekly, every week
  all: all, both, all of (them|those|these), both of (them|those), everything, everything's, each, every one, either,
    any of them, the lot, all three
  pronoun: it, it's, that, that's, this, them, they, they're, those, these, (that|this) one, he, she, he's, she's
  that: that
  to: to
  about: about, regarding, concerning, re, on, of, with, for, from, when it comes to
  in_place: in, of, at, on, inside, by
  place: behind, beside, near, upstairs, downstairs, underneath, opposite, outside
  not: not, no, don't, do not, doesn't, does not, never, isn't, aren't, hasn't, haven't, won't, wasn't, weren't, didn't,
    no longer, no more, no need [to|for], needn't, can't, cannot, nothing, don't forget, do not forget, never forget,
    shouldn't, mustn't, wouldn't, couldn't, not going to
  and: and, plus
  or: or
  but: but, though, however
  if: if
  when: when, whenever, when ever, once, as soon as, anytime, everytime, the (moment|minute|instant), in case,
    should ever, if ever, in the event that, if and when, wen, (every|each|any) time, [the] next time
  once: "[the] next time"
  whether: whether
  while: while, whilst, as long as, provided [that]
  only: only, just when, exclusively
  unless: unless, except [when|if], other than, apart from, but not, excluding, save for
  so: so, and so
  then: then, (in|during) (those|these) hours, (in|during) that (time|window|period)
  because: because, cause, cos, coz, cuz, so that, so I, so we, otherwise
  is: is, are, am, be, been, it's, that's, there's, isn't, aren't, I'm, we're, they're, he's, she's, what's, who's,
    how's, where's, when's, everything's, everyone's, everybody's, nobody's, no one's, someone's, anyone's, sits,
    stands, reads, shows, sit, hovers, (I'm|I am|we're|we are) on, to be, runs at, ranges, varies, fluctuates, swings
  is_a: (is|it's|that's) [just|only|really|actually] (a|an)
  was: was, were, wasn't, weren't, we were, had, used to
  gets: gets, get, getting, goes, go, going, gone, becomes, become, is being, comes, come, turns, changes [to],
    switches to, reports, detects, senses, sees, uses, using, draws, drawing, pulls, pulling, consumes, starts to,
    happens to, creeps, rises, rise, climbs, climb, jumps, spikes, shoots, drops, drop, falls, fall, dips, dip, sinks,
    picks up, registers, measures, ends up, runs into, throws, sets, flips
  did: did, didn't, opened, went, stopped, broke, failed, died, leaked, dropped, rose, fell, came, rang, ran, pressed,
    used, started, (turned|switched) (on|off), went off, has been opened, reached, arrived,
    stopped (working|running|cooling), heard, receive, received, warned, notified, alerted, informed, pinged, texted,
    messaged, mentioned, stayed, remained
  left: left, leave, stays, stay, staying, stayed, remains, remain, still, kept, forget, forgets, forgot, forgotten,
    standing, leaves, leaving
  again: again, once more, as before, like before
  anymore: anymore, any more, no longer, no more, any longer, for (good|ever), forever
  now: now, right now, currently, at the moment, atm, at present, these days, nowadays, rn, just now, at the minute,
    at this moment
  i: I, I'm, I've, I'll, I'd, (I'm|I am) on, (I'm|I am) at work
  mine: my, (have I|did I) (told|tell) you, (have I|did I) (asked|ask) you to remember, I (told you|said), (everything|what) I've (told you|said)
  me: me, myself
  we: we, we're, we've, we'll, we'd, we were, (we're|we are) on,
    were (away|back|home|off to|having|going away|on holiday), (the|my|our) [whole] family, (we're|we are) at work
  us: us, let us know, us (all|both), (all|both) of us, the [whole] (household|family), the whole house
  everyone: everyone, everybody, everyone's, everybody's
  you: you, u, you're, you've, yourself
  someone: someone, somebody, anyone, anybody, someone's, anyone's, people
  nobody: nobody, no one, noone, nobody's, no one's, the house's empty,
    [the] (house|home|place) (is|will be|stands) empty
  hedge: might, may, maybe, perhaps, possibly, probably, not sure, what if, what (happens|would happen) if, suppose,
    imagine, said, says, told, tells, asked, thinks, (I|we) think, wish, wonder, wondering, thinking (of|about),
    kidding, joking, used to, if only, should I, how do I, how can I, hope, hoping, supposed to have, claims, claimed, reckons, insists, according to
  operate: turn, switch, set, put, make, play, dim, (turn|switch) (on|off|up|down), enable, activate, disable,
    deactivate, treat, consider, add, create, set up, schedule, flag, raise, bump
  could_you: (can|could) (you|u), can I (get|have), could I (get|have), you can, you could, feel free to,
    would you mind, is it possible to, I'd appreciate it if you [could|would],
    it would be (great|nice|good) if you [could|would], any chance you (could|can|might),
    I wonder if you (could|might|would), I was wondering if you could, be good enough to,
    I'd be grateful if you [could|would], do you mind
  would_you: (would|will) (you|u)
  would: would you (notice|know|spot|catch), (will|would) I (be told|be warned|be notified|get told|know|hear),
    do you (tell|warn|alert|notify), will you notice, are you going to (tell|warn|alert), would you even
  asks: is, are, was, were, do, does, did, has, have, isn't, aren't, should, am, can, will, (is|are) there any, shall
  what: what, what's, which, what are, what can you tell me, what do you make of, what'd, wat, wut, whatcha
  where: where, where's, whereabouts
  who: who, who's, whose
  what_time: when, when's, what (time|day), which day, how long ago, remember (that|the) time, how long (ago|since),
    how long has it been since
  how: how, how's, how (cold|warm|hot|humid|low|high|damp|much|many|long|often)
  why: why, why's, how come, what for, explain, what's the reason, for what reason, what made you, what makes you,
    what (was|is) that (for|about), what's that (for|about), what triggered (that|this|it), what caused (that|this|it),
    the reason
  "yes": yes, yeah, yep, yup, yea, y, aye, sure, ok, okay, do, do it, that one, go ahead, correct, right, exactly,
    please do, sounds good, of course, alright, all right
  "no": no, nope, nah, none, neither, none of (them|those), neither of them, cancel, keep it, leave it, don't
  nod: ok, okay, k, kk, all right, alright, cool, great
  number_mark: number, one

  # Requests
  tell: tell, telling, told, (want|like|need|wanna|love) [to] know, say, mention, mentioning, report, reporting, bother,
    bothering, nag, nagging, bug, bugging, spam, spamming, pester, pestering, hassle, hassling, going on about,
    banging on, updating, ask, (hear|find out) about it, hear, hearing, to know, mentioned
  warn: warn, warning me, alert (me|us|everyone|everybody), alerting, notify, notifying, ping, pinging, text, texting,
    message (me|us|everyone), messaging, msg, buzz, dm, inform, informing, let (me|us|everyone|everybody) know,
    letting me know, lmk, lemme know, shout, holler, yell, hit me up, nudge, give me a (shout|ring|bell|buzz|nudge),
    drop me a (line|note), keep me (posted|informed|updated), be (told|warned|notified|alerted|informed),
    get (told|warned|notified|alerted), warned, notified, alerted, flag it, (raise|sound) the alarm, call me, update me,
    speak up, say something, poke, pinged, texted, messaged, informed, buzzed, nudged, sing out, flag, tip me off,
    give me (the|a) nod, send word, make a noise, pipe up, chime in, be made aware, make me aware, keep me in the loop,
    ring me, email me, bug me, get (pinged|texted|messaged|nudged|a ping|a text), hmu, holla, send me (something|word),
    make sure I (hear|know) [about it]
  wake: wake, be woken
  remind: remind, reminding, don't let me forget, nudge
  alerts: alert, alerts, notification, notifications, notifs, notif, message, messages, warning, warnings, alarm,
    alarms, heads up, headsup, pings, updates, texts, reports, push
  want: want, wanna, need, needs, send, sending, give, gimme, shoot, fire, I'd like, would like, set up, set, create,
    add, make, put, new, appreciate, could do with, get me, flick, pop, drop me, require, requires, wish to, like,
    should like, be sent, expect, have to, (want|like|need|wanna|love) [to] know, rather, prefer, so I need
  watch: watch, watch out, look out, monitor, track, keep (an eye|watch|tabs|track) [on|of], keep an eye out,
    look after, eyes on, [off (your|the)] (watch list|watchlist)
  urgently: urgently, urgent, loudly
  quietly: quietly, in the briefing
  saying: saying, with the (message|text|words), and say
  stop: stop, quit, cease, end, disable, deactivate, pause, cut, lay off, give it a rest, skip, hold, knock it off
  start: start, resume, begin, enable, activate, re enable
  less: less, fewer, enough, (so|as) (much|often|many), sick of, tired of, fed up, too many, cut (down|back),
    ease (up|off), tone down, dial (down|back), spare me, had enough, go easy
  quiet: shut up, be quiet, keep quiet, quiet, hush, shush, pipe down, leave me alone, couldn't care less, who cares,
    quieten, zip it, stfu, knock off, put a sock in it, idc, idgaf, dgaf, stop it with
  ignore: ignore, ignoring, disregard, pay no attention, never mind about
  mute: mute, muted, silence, suppress
  unmute: unmute, unignore, un mute, unsilence
  cares: care, interested, bothered, worry, fussed, give a (damn|toss|crap), fuss, concerned
  remove: remove, delete, cancel, drop, clear, erase, scrap, ditch, kill, wipe, get rid of, bin the,
    take (off|away|out), lose, discard, do away with, nix, axe, purge, bin (it|that), trash, chuck, nuke,
    off (your|the) watch list, off (your|the) watchlist
  rules: rule, rules, automation, watches, (the|my|that) watch
  reminders: reminder, reminders
  important: important, critical, crucial, vital, essential, (high|top|higher|highest|max) priority, priority,
    prioritise, prioritize, pay [more|close|closer|extra|special|particular] attention,
    keep a (close|closer|good|careful|sharp) (eye|watch) [on], keep an eye on, care (a lot|most|more), really care,
    closely, focus, big deal, care a great deal, matters (a lot|most|a great deal), most important,
    keep a special eye on, watch (closely|carefully), mission critical, take seriously, seriously important,
    top of (the|your) list, is urgent, top concern
  unimportant: unimportant, (low|lower|lowest) priority, deprioritise, deprioritize, pay less attention
  matters: matters, matter, counts, count, relevant
  normal: normal, usual, typical, expected, standard, baseline, on purpose, intentional, deliberate, nothing unusual,
    not unusual, (supposed|meant) to [be], par for the course, how it (always|usually) is, always like that,
    always does that, does that, by design, ordinary, regular, natural, the norm
  usually: usually, normally, typically, generally, tends to, often, mostly, regularly, ordinarily, habitually,
    as a rule, most days, most of the time, commonly
  fine: fine, ok, okay, alright, all right, acceptable, no problem, not a problem, nothing to worry about, no big deal,
    harmless
  odd: unusual, strange, odd, abnormal, weird, high, too high, too low, suspicious, interesting, bad, a lot
  guests: guest, guests, visitor, visitors, company, house guests, houseguests,
    (people|friends|family) (over|round|around),
    (friends|family|relatives|folks|people) (staying|visiting|crashing|here|in town), (a|our) lodger, full house
  hosting: (staying|stopping) (with us|with me|over|here|at ours|the night), visiting, sleeping over, hosting,
    (is|are) (staying|here|over), in laws, to stay, coming to stay, people staying, (with us|round|over) to stay,
    crashing (here|with us|at ours), lodging, bunking
  gone: gone, left, went home, gone home, headed (home|off), departed, checked out, taken off, cleared off, flown home,
    (left|gone) (again|now), pushed off, packed up
  trip: holiday, holidays, hols, vacation, vacay, trip, out of town, travelling, traveling, abroad,
    (going|heading|go) away, off to, were (off to|going away|on holiday), camping, skiing, out of the country,
    outta town, on the road, on a break, jetting off, flying out, off on, overseas, on leave, out of state, getaway,
    the (house|flat|place) (is|will be) empty, out of station
  back: back, were back, returned, home again, (got|get|arrived|came|landed) (back|home) from, (just|we) got (back|home)
  mode: mode
  remember: remember, [just] so you remember, note, note down, keep in mind, bear in mind, (make|take) [a] note [of], don't forget,
    do not forget, never forget, memorise, memorize, (write|jot) [this|that|it] down,
    (save|store|log|record) (this|that), keep (this|that) in mind, note to self, keep a note, put on record,
    (thing|something) to remember, save a note
  # These are said of things to do as well.
  heed: don't forget, do not forget, never forget
  for_the_record: FYI, for the record, for (future|your) reference, for your (information|info), just to let you know,
    you should know, heads up, good to know, jsyk, [just] so you know, [just] so (u|ya) know
  forget: forget, unlearn
  needless: (needn't|need not|don't need to|do not need to|don't have to|no need to|no longer need to) remember,
    stop remembering
  fact: note, notes, fact, facts, memory, memories,
    (what|everything|anything|whatever|the thing|the bit|the stuff) I [just] (said|told you|mentioned), what you know,
    everything you know, the (bit|part|thing|stuff) about, info, information, entry, (from|out of) [your] memory,
    I (told you|said), (did I tell|have I told) you, details, what you (have|stored|noted|saved|remember),
    that (thing|bit|stuff) about, (have I|did I) (told|tell) you, (have I|did I) (asked|ask) you to remember, (the|that) one about, (everything|what) I've (told you|said)
  privately: privately, private, in private, (just|only) for me, for me only, between us, secret,
    keep (this|that|it) (private|secret|to yourself|between us), (don't|do not|never) tell (anyone|anybody), privates, secrets, confidential
  publicly: share, for (everyone|everybody), for the [whole] (household|house|family), with (everyone|everybody), with the [whole] (household|house|family), (everyone|everybody|anyone|the others) (can|may) (know|hear), not (a secret|private), public, shared, visible to (everyone|everybody), let (the others|the family|the household|everyone|everybody) (see|hear)
  correction: correction, small correction, update, change of plan, I was wrong, my mistake, I got (it|that) wrong,
    that's wrong, scratch that, I meant, correct that, change that, make that, update (that|this|it), change (that|it),
    fix that, amend that, amendment
  actually: actually, in fact, turns out
  changed: changed [to], moved [to], switched to, (has|have) (changed|moved) [to]
  instead: instead [of], rather than
  undo: undo, revert, reverse, roll back, take (that|it) back, ctrl z, I didn't mean (that|it), put it back,
    scratch (that|the) last one
  never_mind: never mind, nevermind, nvm, forget [about] it, on second (thought|thoughts), my bad, that was a mistake,
    [I] changed my mind
  scratch: (scratch|scrap|strike|disregard) that, (forget|delete|erase) what I just said, forget I said (that|anything)
  irrelevant: irrelevant, not (relevant|useful|helpful), not (this|that) again
  useful: useful, helpful, good catch, well spotted
  take: (I'm|I am|we're|we are) on, on it, onto it, handle, handling, (deal|dealing) with, (look|looking) into,
    (take|taking) care of, (see|seeing) to, sort [it|that] [out], sorting [it] [out], fix, fixing, acknowledge,
    acknowledged, ack, leave (it|that|this) (to|with) me, I've got this, taken care of, already on it, attend to,
    attending to, (I'm|I am) on the case, got it covered, in hand
  casual_take: got (it|this|that), gotcha, understood, roger, copy [that], will do, omw, noted, seen [it], saw it,
    (I'll|I will|let me|gonna|going to) [go] [and] (check|look|see), (I'll|I will) (take|do) it,
    (have|take|having|taking) a look, checking, I know, aware, message received,
    (heading|going) (there|over|down) [now], let me, I see, on the case, (I'll|I will) (get|sort|grab) (it|that),
    duly noted, received, heard you, thanks for (telling me|the heads up|letting me know), going now,
    will (check|look|go), okey doke, [I'm|I am] on my way
  snooze: snooze, postpone, (come|get) back to me, try me
  later: later, later on, not [right] now, in a (bit|while), leave it

  # Questions
  show: show, list, check, read, display, read [me] back, read out
  help: help, what can you do, what do you do, what can I (say|ask|tell you|ask you),
    how do (you work|I use you|I use this), how does (this|it) work, what are you (for|good for|able to do|capable of),
    who are you, commands, capabilities, features, instructions, how can you help,
    what (else|things|sort of things|kind of things) can you do, what you can do, what can you help,
    what (sort|kind|kinds) of (things|stuff) can (I|you), what are your (skills|abilities),
    how do I (talk to you|use it), what should I (say|ask), what do you understand, are you (able|capable)
  status: status, how's the (house|home), how is the (house|home), how are things, how's everything, how is everything,
    how's it (going|looking), what's going on, anything going on, what's up, sitrep, overview, summary, report,
    situation, rundown, the (house|home|place), doing, looking, state, any news, update, how's (things|home|the place),
    all quiet, the flat, the apartment, check in, house, place, flat, apartment
  well: well, good, in order, all clear, safe, quiet, under control, secure, hunky dory, as it should be, ship shape,
    shipshape, chill, calm, healthy
  wrong: wrong, problem, problems, issue, issues, trouble, amiss, the matter, (should|need to) know, worry, worried,
    concerns, attention
  happened: happened, happen, happening, miss, missed, went on, been going on, recap, catch me up, fill me in,
    what's new, anything new, events, activity, history, occur, occurred, go on, come up, been up, what have I missed,
    (the|my) day, eventful, summarise, summarize, been happening, transpired, went down, go down, gone on
  knows: know, remember, remembered, stored, saved, learned, learnt, recall, noted down, what can you tell me, got on,
    have on, know of
  watching: watching, monitoring, tracking, keeping an eye on, looking out for
  lowest: lowest, coldest, minimum, min, driest, how (cold|low|dry), coolest
  highest: highest, warmest, hottest, maximum, max, peak, how (warm|hot|high|humid|damp), peaked
  mean: average, mean, on average
  how_often: how often, how many times
  how_long: how long
  how_much: how much, total
  light_verb: lives, live, kept, keep, called, named, put, find, goes out, go out, due, comes, come, located, belongs,
    takes, take, hidden, stored

  # What a thing does or is
  triggered: (goes|go|going|gone|went) off, triggered, triggers, trigger, trips, tripped, sounds, fires, set off,
    activates, activated, beeps, detected, smoke, alarms
  unlocked: unlocked, unlocks, unlock, unlocking
  locked: locked, locks, lock
  open: open, opens, opened, opening, ajar, has been opened, used, rolls up, cracked open, swings open, goes up
  closed: closed, closes, close, shut, shuts, closing, (goes|comes) down
  disarmed: disarmed, disarms, disarm, unset, deactivated
  armed: armed, arms, arm, is set
  finished: finishes, finished, finish, done, ends, ended, complete, completes, completed, ready, is over,
    (finishes|finished|ends) its cycle, (done|finished) (washing|drying|cleaning|running), has finished, wraps up
  "on": on, (turns|turn|turned|switches|switch|switched|comes|goes|kicks) on, starts, started, running, runs, run, ran,
    playing, active, kicks in, in use, activated, starts (cleaning|up), used, use
  "off": off, (turns|turn|turned|switches|switch|switched|goes|go|went|shuts|cuts) off, stops, stopped,
    (stops|stopped) (running|cooling), shuts down, idle, inactive, cuts out, stops playing
  stuck: stuck, error, errors, errors out, jammed, jams, fault, trapped, fails, failed, breaks, broke, broken,
    breaks down, tangled, stranded, (a|an|any) (problem|issue), trouble, malfunctions, needs help, wedged, caught,
    stalls, acts up, goes wrong
  home: home, at home, were home, arrives, arrive, arrived, returns, in the house, gets to, back home, walks in,
    shows up, (just|we) got (back|home), (got|get|arrived|came|landed) (back|home) from,
    (gets|get|comes|come|came|arrives|got) (home|back|in), is back
  away: away, were away, out, leaves, left, leave, leaving, (leaves|left|leave|leaving) (home|the house),
    out of the house, heads out, (we're|we are|I'm|I am) at work, (heading|going|popped|stepped|nipped) out
  moving: motion, movement, moves, moving, moved, stirs, stirred
  pressed: pressed, presses, rings, rung, rang, ring, pushed, pushes
  wet: wet, leak, leaks, leaking, leaked, flood, floods, flooding, (detects|senses|finds) (water|a leak|moisture)
  offline: offline, unavailable, unreachable, disconnects, disconnected, (stops|stopped) (working|responding|reporting),
    drops (off|out), dies, died, loses (connection|power)
  online: online, available, reconnects, (comes|is) back online
  docked: docked, docks, (returns|back) to (its|the) (dock|base),
    [is] [back] (on|in|at|to) (its|the) (dock|base|charger|station)
  heating: (starts|is|begins) heating, starts to heat, calls for heat
  paused: paused, pauses
  low: low, (running|runs|run|gets) (low|out|down|flat), flat, dead, dying, empty, weak,
    (need|needs) (changing|replacing|charging|a change), replace, replacing, changing, nearly (dead|flat|empty),
    too low, swap, die, running flat, on (its|their) last legs, change, charging, new ones, critical, to change,
    attention
  full: full, [fully] charged

  # Kinds of thing
  doors: door, doors
  windows: window, windows
  locks: lock, locks
  batteries: battery, batteries, batt
  lights: light, lights, lamp, lamps
  leaks: leak, leaks, water leak, (leak|water|flood) (sensor|sensors|detector|detectors)
  smoke: smoke, (smoke|fire) (alarm|alarms|detector|detectors|sensor|sensors)
  motion: motion, movement, motion (sensor|sensors|detector|detectors)
  rooms: room, rooms
  several: doors, windows, locks, batteries, lights, lamps, leaks, rooms,
    (leak|water|flood|smoke|fire|motion) (sensors|detectors|alarms)
  plug: plug, socket, outlet, relay

  # Comparing
  above: above, over, past, beyond, (higher|more|warmer|hotter|greater|longer|wetter|bigger) than, more then, exceeds,
    exceed, exceeding, passes, tops, crosses, at least, rises, rise, rose, climbs, climb, jumps, spikes, shoots,
    north of, in excess of, upwards of, (warms|heats) up, too (warm|hot|high|humid|damp), warmer, hotter, longer,
    greater, higher, >
  below: below, under, beneath, (lower|less|colder|cooler|drier) than, drops, drop, dropped, falls, fall, fell, dips,
    dip, sinks, down to, south of, cools [down], too (cold|low|dry), colder, lower, <
  towards: to, down to, up to
  reaches: hits, hit, reaches, reach, reached, gets to, up to, touches
  outside: outside [of], out of, leaves the range
  or_more: or (more|higher|warmer|hotter), and up
  or_less: or (less|lower|colder)
  warmth: (warmer|hotter|colder|cooler) than, too (warm|hot|cold), how (warm|hot|cold), warmest, hottest, coldest,
    coolest, (warms|heats) up, cools [down], warmer, hotter, colder
  damp: (wetter|drier) than, too (humid|damp|dry), how (humid|damp|dry), driest
  up: up, awake, out of bed

  # Numbers
  minus: minus, negative, neg
  point: point
  below_zero: below (zero|freezing)
  degrees: °, º, degree, degrees, deg
  celsius: C, ° C, º C, Celsius, degrees (C|Celsius|centigrade)
  fahrenheit: F, ° F, º F, Fahrenheit, degrees (F|Fahrenheit)
  watts: W, watt, watts
  kilowatts: kW, kilowatt, kilowatts
  percent: percent, per cent, pct, %
  unit: lux, litres, liters, volts, amps, decibels, parts per million

  # Time
  seconds: s, sec, secs, second, seconds
  minutes: m, min, mins, minute, minutes, more minutes
  hours: h, hr, hrs, hour, hours, more (hour|hours)
  days: day, days, night, nights, more days
  weeks: week, weeks, wk, wks
  months: month, months
  oclock: o'clock, o clock
  am: am, a m
  pm: pm, p m
  midnight: midnight
  noon: noon, midday
  date_mark: the, of, st, nd, rd, th
  after: after, past, later than, from, (any time|anytime) after
  before: before, earlier than
  between: between
  from: from, starting
  until: until, till, til, through, thru, up until
  through: to
  at: at
  by: by
  for: for, during
  in: in, within
  since: since
  next: next, coming, following
  last: last, past, previous, latest, most recently, last time
  on_day: on
  today: today, tonight, tonite, this (morning|afternoon|evening), so far, earlier, all day, today's,
    [the] (rest|end) of (the day|today)
  tomorrow: tomorrow, tmrw, tmr, tomorrow's
  day_after_tomorrow: day after tomorrow, the day after tomorrow
  yesterday: yesterday
  day_before_yesterday: day before yesterday, the day before yesterday
  weekend: weekend, weekends
  workdays: weekday, weekdays, workday, workdays, working days, (school|week) nights, weeknights
  daily: daily, (every|each) day, everyday, nightly
  monthly: monthly, (every|each) month
  this_week: this week, the week, all week, [the] (rest|end) of (the|this) week
  last_week: last week
  next_week: next (week|month|year)
  this_month: this month, the rest of the month, [the] end of (the|this) month
  last_month: last month
  last_night: last night
  morning: morning, mornings, this morning
  afternoon: afternoon, afternoons, this afternoon
  evening: evening, evenings, this evening
  night: night, nights, overnight, tonight, tonite, nighttime, night time, nightly, (school|week) nights, weeknights,
    middle of the night,
    (while|when) (we're|we are|I'm|I am|everyone's|everyone is|I was|we were) (asleep|sleeping|in bed),
    while (we|I) (sleep|slept)
  daytime: daytime, (during|in) the day
