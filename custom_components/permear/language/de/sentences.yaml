# The English file explains the format.
decimal_mark: ","
numbers_as_in: de
numbers: {hundert: 100, tausend: 1000}

rules:
  me: mir|uns|mich
  fill: bitte|mal|bitte mal|doch|sofort
  whom: mir|mich|uns [alle|allen|beide|beiden]|alle|allen
  tell: (sag|sage|gib) <whom> [<fill>] [Bescheid]|(benachrichtige|informiere|warne|warn|alarmiere) <whom> [<fill>]|(melde|meld) [dich|es|<whom>] [<fill>]|[<whom>] [bitte] Bescheid (sagen|geben)|<whom> [bitte] (benachrichtigen|informieren|warnen)
  warn: (sag|sage|gib) [<whom>] [<fill>] (Bescheid|immer [Bescheid])|(benachrichtige|informiere|warne|warn|alarmiere|weck|wecke) <whom> [<fill>|immer] [auf]|(melde|meld) [dich|es|<whom>] [<fill>]|[<whom>] [bitte] Bescheid (sagen|geben)|<whom> [bitte] (benachrichtigen|informieren|warnen|wecken|aufwecken)
  say: sag|sage|erzähl|erzähle|melde|meld|berichte
  about: über|von|vom|zu|zum|zur|wegen
  alerts: Meldungen|Nachrichten|Benachrichtigungen|Warnungen
  is: ist|sind
  if: wenn|falls|sobald
  while: wenn|während|solange|falls
  goes: steigt|geht|fällt|sinkt|klettert|liegt|ist|wird|bleibt|hat|zeigt
  above: über|auf über|mehr als|höher als|wärmer als
  below: unter|auf unter|weniger als|niedriger als|kälter als
  active: offen|auf|geöffnet|an|eingeschaltet|angeschaltet|entriegelt|aufgeschlossen|entsperrt|gedrückt|aktiv|zu Hause|zuhause|daheim
  inactive: zu|geschlossen|aus|ausgeschaltet|verriegelt|abgeschlossen|fertig|weg|nicht an|nicht zu Hause
  normal: "[ganz|völlig] (normal|üblich|in Ordnung|okay|ok)"
  odd: ungewöhnlich|normal|üblich|zu hoch|zu niedrig|viel|wenig
  for: für|fürs|bei|beim|im|in|am
  remember: (merk|merke|notier|notiere) dir [bitte]|notiere|notier
  thing: das|es|(der|die|das|den) {name}
  snooze: "(schlummern|snooze|zurückstellen) [{name}]"
  remind: (erinnere|erinner) mich [bitte]
  again: "[wieder|nochmal|noch mal|noch einmal] [daran|dran|(an|ans) {name}]"
  morning: bis (morgen [früh]|zum Morgen)
  privately: privat|vertraulich|nur für mich
  home: zu Hause|zuhause|daheim|da

groups:
  question:
    rules: |-
      (zeig|zeige|nenne|liste) [mir] [bitte] [alle] [meine|die|deine|unsere] Regeln [an|auf]
      welche Regeln (gibt es|gelten|hast du|habe ich|haben wir|sind aktiv)
      [was sind] [meine|die|deine|unsere] Regeln
    recall: |-
      was (weißt du|hast du dir) [alles|so] [gemerkt] [<about> {text}]
      was hast du dir <about> {text} gemerkt
    why: |-
      (warum|wieso|weshalb) [das|denn]
      (warum|wieso) hast du <me> [nichts|nicht] [<about>] {name} [nicht|nichts] (gesagt|erzählt|gemeldet|informiert|benachrichtigt|gewarnt|Bescheid gesagt)
      (warum|wieso) hast du {name} [nicht] gemeldet
      (warum|wieso) (sagst|meldest|erzählst) du <me> [nichts] [<about>] {name}
      (warum|wieso) (kam|gab es) keine (Meldung|Nachricht|Warnung) [(<about>|für) {name}]
    usual: |-
      <is> {value} <odd> <for> {name}
      <is> {value} <for> {name} <odd>
      was ist (normal|üblich) <for> {name}
      was ist <for> {name} (normal|üblich)

  reply:
    undo: |-
      [mach] [das] [bitte] rückgängig [machen]
      nimm das zurück
    forget: |-
      vergiss (das [wieder]|was ich (gerade|eben) gesagt habe)
    share: |-
      (teilen|(teil|teile) (das|es) [mit (allen|dem [ganzen] Haushalt)])
      das (dürfen|können) alle (wissen|hören)
      [ja] [das ist] (für (alle|die ganze Familie)|kein Geheimnis|nicht privat)
    hush: |-
      [mach (das|es)] privat
      (behalte|behalt) (das|es) [bitte] für dich
      das (ist|war|bleibt) (privat|vertraulich|geheim|unter uns)
      sag (das|es) niemandem
    mute: |-
      [das ist] (irrelevant|unwichtig|nicht relevant|nicht nützlich|nicht hilfreich)
      [das] nicht (schon wieder|noch mal|nochmal|noch einmal|mehr melden)
    useful: |-
      [das (ist|war)] [sehr] (nützlich|hilfreich)

  problem:
    take: |-
      [ja] ([ich] (kümmere|kümmer) mich|wir kümmern uns) [schon|gleich] [darum|drum|(um|ums) {name}]
      [ja] ([ich] bin|wir sind) [schon] dran
      [ja] [ich] (übernehme|übernehm) [<thing>]
      ((bestätige|quittiere) [{name}]|[{name}] (bestätigen|quittieren)|bestätigt)
    casual_take: |-
      (verstanden|wird erledigt|(mach|mache) ich|[ich] bin [schon] unterwegs|ich (sehe|schaue|schau) [gleich] nach)
    morning: |-
      (<snooze> <morning>|[{name}] <morning> (zurückstellen|schlummern)|(stell|stelle) {name} <morning> zurück)
    casual_morning: |-
      (<remind> (morgen [früh]|am Morgen) <again>|[nicht] <morning>)
    snooze: |-
      <snooze> (für {time}|bis {end})
      (stell|stelle) {name} (für {time}|bis {end}) zurück
      [{name}] (für {time}|bis {end}) (zurückstellen|schlummern)
      ((schlummern|snooze) {time}|{time} (zurückstellen|schlummern))
      (<snooze>|{name} (zurückstellen|schlummern)|später erinnern)
    casual_snooze: |-
      <remind> (später|in {time}|um {end}) <again>
      (später|jetzt nicht|nicht jetzt|bis {end}|für {time})
    casual_normal: |-
      [ja|nein] (das|es) (ist|war) [ganz|völlig] normal [<for> {name}]
      das ist <for> {name} [ganz|völlig] normal

  removal:
    guests_left: |-
      [die|unsere|der|unser] (Gäste|Besuch) <is> [wieder|jetzt] (weg|abgereist|gegangen)
      (wir haben (keine Gäste|keinen Besuch) mehr|Gästemodus (aus|beenden))
    back: |-
      wir sind (wieder (<home>|zurück)|[aus dem Urlaub] zurück)
      (Abwesenheitsmodus|Urlaubsmodus) (aus|beenden)
    remove: |-
      (lösch|lösche|entferne|vergiss) [bitte] (die|alle|meine) (Regel|Regeln) (<about>|für) {name}
      [die] (Regel|Regeln) (<about>|für) {name} (löschen|entfernen)
    resume: |-
      (<say>|informiere) [<me>] [bitte] wieder [etwas|Bescheid] [<about>] {name}
      <say> [<me>] {name} wieder
      (ignoriere|ignorier) {name} nicht (mehr|länger)
    unwatch: |-
      (beobachte|überwache) {name} nicht (mehr|länger)
      (hör|höre) auf {name} zu (beobachten|überwachen)
      (sag|sage|gib) <me> nicht mehr [Bescheid] <if> {event}

  memory:
    private: |-
      (<remember>) [das] (<privately>) [dass] {text}
      (behalte|behalt) (das|es) für dich {text}
      {text} [aber] ((behalte|behalt) (das|es) [bitte] für dich|(merk|merke) dir das [bitte] (<privately>))
      (<remember>) [dass] {text} [aber] ((behalte|behalt) (das|es) für dich|nur für mich|sag es niemandem)
    shared: |-
      (<remember>) [das] für (alle|den [ganzen] Haushalt) [dass] {text}
      (<remember>) [dass] {text} das (dürfen|können) alle wissen
    remember: |-
      (<remember>|(denk|denke) (daran|dran)|vergiss nicht|dir [bitte] merken) dass {text}
      {text} [bitte] (merk|merke) dir das
    remember_bare: |-
      (<remember>) [Folgendes] {text}
    reminder: |-
      vergiss [bitte|das|es] (nicht|nie|niemals) [{text}]
      vergiss {text} nicht
    forget: |-
      vergiss [bitte] [dass|alles über|das mit] {text}
      (vergiss|lösche) [alles] was du über {text} weißt

  rule:
    guests: |-
      (wir haben|ich habe|haben wir) (Gäste|Besuch) [da|im Haus]
      Gästemodus [an]
    away: |-
      (wir sind|sind wir) (weg|verreist|im Urlaub|nicht <home>)
      wir (verreisen|fahren (weg|in den Urlaub))
      (Abwesenheitsmodus|Urlaubsmodus) [an]
    condition: |-
      {name} (<is> (nur|erst) [dann] (wichtig|relevant)|(zählt|zählen) (nur|erst) [dann]|interessiert mich nur) [<while> {state}]
      <say> [<me>] {name} (nur|erst) [<while> {state}]
    less: |-
      <say> [<me>] [bitte] (nichts mehr|nichts|nicht mehr|weniger) <about> {name}
      (melde|meld) [<me>] {name} nicht [mehr]
      (hör|höre) [bitte] auf [<me>] [<about>] {name} zu (erzählen|melden|berichten|informieren|benachrichtigen)
      (benachrichtige|informiere) <me> nicht [mehr] <about> {name}
      (keine [weiteren]|weniger) <alerts> [mehr] (<about>|für) {name} [mehr]
      ich (will|möchte) nichts [mehr] <about> {name} (hören|wissen)
    ignore: |-
      (ignoriere|ignorier) [bitte] {name}
      {name} ignorieren
    alert: |-
      (<warn>) <if> {event} [(während|solange|und) {state}]
      (<tell>) (immer|jedes Mal) wenn {event} [(während|solange|und) {state}]
      <if> {event} [dann] (<warn>)
    tell: |-
      (<tell>|ich (will|möchte) wissen) <if> {event} [(während|solange|und) {state}]
    baseline: |-
      {value} <is> <normal> <for> {name}
      {value} <is> <for> {name} <normal>
      <for> {name} <is> {value} <normal>
      {value} <for> {name} <normal> <is>
      {value} <normal> <for> {name} <is>
      {name} (liegt|ist|steht|zeigt|hat) normalerweise [bei|auf] {value}
    unimportant: |-
      {name} <is> [mir|uns] (unwichtig|nicht [so] wichtig|egal)
      {name} [mir|uns] (unwichtig|nicht [so] wichtig) <is>
    important: |-
      {name} <is> [mir|uns] [sehr|besonders] wichtig
      {name} [mir|uns] [sehr|besonders] wichtig <is>
      {name} hat (hohe|höchste) Priorität

  event:
    outside: |-
      {name} (außerhalb [von]|nicht [mehr] zwischen) {value} <goes>
    above: |-
      {name} <above> {value} [[<goes>] oder <below> {limit}] <goes>
    below: |-
      {name} <below> {value} [[<goes>] oder <above> {limit}] <goes>
    inactive: |-
      jemand {name} (schließt|zumacht|abschließt|ausschaltet)
      [sich] {name} ([sich] (schließt|ausschaltet)|zugeht|ausgeht|stoppt|nicht läuft|<inactive> (<is>|wird|werden|bleibt|geht))
    active: |-
      jemand {name} (öffnet|aufmacht|aufschließt|einschaltet|drückt)
      [sich] {name} ([sich] (öffnet|einschaltet)|aufgeht|angeht|anspringt|startet|läuft|klingelt|läutet|nach Hause kommt|heimkommt|Bewegung (erkennt|meldet)|<active> (<is>|wird|werden|bleibt|steht|geht))

  clause:
    nobody_home: |-
      (<while>|und) ((niemand|keiner) <home> ist|(wir|alle) (weg|unterwegs|nicht <home>) sind)
    someone_home: |-
      (<while>|und) (jemand <home> ist|wir <home> sind)
    night: |-
      (nachts|in der Nacht|über Nacht)
    day: |-
      (tagsüber|am Tag)
    today: |-
      [für] heute
    tonight: |-
      [für] heute (Nacht|Abend)
    this_week: |-
      ([für] (diese Woche|dieses Wochenende)|übers Wochenende|über das Wochenende)
    between: |-
      (zwischen|von) {time} (und|bis) {end}
    until: |-
      bis [einschließlich] {time}
    coming: |-
      [für] die nächsten {time}
    lasting: |-
      (nach|ab|seit|[für|seit] (mehr|länger) als|mindestens) {time} [lang]
    span: |-
      [für] {time} [lang]
    after: |-
      (nach|ab) {time}
    before: |-
      vor {time}

words:
  clause_starts: wenn, während, solange, falls, und, nachts, in, über, übers, tagsüber, am, für, heute, diese, dieses,
    zwischen, von, bis, die, nach, ab, seit, mehr, länger, mindestens, vor
  greetings: hey, hallo, ok, okay, ach, und, danke, übrigens, permear, hey permear
  polite: bitte, ab jetzt, ab sofort
  could_you: kannst du, könntest du, würdest du
  thanks: bitte, danke, danke dir, vielen Dank, danke schön
  question_starts: ist, sind, hast, weißt, erinnerst, was, warum, wieso, wie, wer, wo, wann, welche, welcher, welches
  articles: der, die, das, den, dem, des, mein, meine, meinen, meinem, meiner, unser, unsere, unseren, unserem, unserer
  pronouns: es, das, dies, ihn, sie, davon, darüber
  not_in_names: wenn, falls, sobald, während, bis, weil, aber, und, oder, ist, sind, nicht, nichts, dass, ob, wie, ich,
    du, dich, dir, wir, mir, mich, es, deine, nur, erst, nach, für, alles, etwas, jemand, niemand, sich, wieder, mehr
  wake: weck, wecke, wecken, aufwecken
  us: uns, alle, allen
  not_facts: zu, nicht, nichts, wann, wie, was, wo, wer, mich
  agreement: ja, genau, gern, klar
  nods: ok, okay, alles klar, gut, danke, danke dir, danke schön, vielen Dank
  denial: nein, keins, keines, keinen, nichts davon, abbrechen
  number_marks: Nummer
  and: und
  minus: minus
  point: Komma
  below_zero: unter null
  about: etwa, ungefähr, circa, ca, rund, um die, ein Wert von
  from: zwischen, von
  to: bis, und
  degrees: °, º, Grad
  celsius: C, ° C, º C, Grad Celsius
  fahrenheit: F, ° F, º F, Grad Fahrenheit
  watts: Watt
  kilowatts: Kilowatt
  percent: "%, Prozent"
  seconds: s, sek, Sekunde, Sekunden
  minutes: min, Minute, Minuten
  hours: h, Std, Stunde, Stunden
  days: Tag, Tage, Tagen
  weeks: Woche, Wochen
  months: Monat, Monate, Monaten
  half_an_hour: eine halbe Stunde, einer halben Stunde
  oclock: Uhr
  am: morgens, früh, vormittags
  pm: abends, nachmittags
  at_night: nachts
  midnight: Mitternacht
  noon: Mittag
  at: um
  today: heute
  tomorrow: morgen
  day_after_tomorrow: übermorgen
  day_parts: früh, Mittag, Nachmittag, Abend, Nacht
  next: nächsten, nächstem, nächstes, kommenden
  weekdays: Montag, Dienstag, Mittwoch, Donnerstag, Freitag, Samstag, Sonntag
  weekday_tails: einschließlich
  weekend: Wochenende, Ende der Woche
  month_names: Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember
  date_marks: zum, am, den
