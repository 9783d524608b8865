# The English file explains the format.
decimal_mark: ","
clock: 24
is_ending: ""
numbers_as_in: de

values:
  numbers: {100: hundert, 1000: tausend, 1200: "tausendzweihundert, zwölfhundert", 1500: "tausendfünfhundert, fünfzehnhundert", 2: zwo}
  counts: {1: "ne, nen, ner, n, eine (ganze|weitere)", 3: "[ein] paar"}
  lengths: {15: "[eine|einer|ne|ner] (Viertelstunde|viertel Stunde)", 30: "[eine|einer|ne|ner] (halbe|halben) Stunde",
    45: "[eine|einer|ne] Dreiviertelstunde", 90: "(anderthalb|eineinhalb) Stunden", 60: "[ein] Stündchen"}
  before_the_hour: {-30: halb, 15: Viertel nach, -15: "Viertel vor, dreiviertel", 5: fünf nach, 10: zehn nach, 20: zwanzig nach,
    -5: fünf vor, -10: zehn vor, -20: zwanzig vor}
  after_the_hour: {}
  fractions: {0.5: einhalb}
  weekdays: {0: "Montag, montags, Montagabend, Montagmorgen", 1: "Dienstag, dienstags, Dienstagabend, Dienstagmorgen",
    2: "Mittwoch, mittwochs, Mittwochabend, Mittwochmorgen", 3: "Donnerstag, donnerstags, Donnerstagabend, Donnerstagmorgen",
    4: "Freitag, freitags, Freitagabend, Freitagmorgen", 5: "Samstag, samstags, Sonnabend, Samstagabend, Samstagmorgen",
    6: "Sonntag, sonntags, Sonntagabend, Sonntagmorgen"}
  months: {1: "Januar, Jänner", 2: Februar, 3: "März, Maerz", 4: April, 5: Mai, 6: Juni, 7: Juli, 8: August, 9: September, 10: Oktober,
    11: November, 12: Dezember}

senses:
  # Grammar
  word: Alarm, Leck, Rauch, Bewegung, Wasser, Status, Zustand
  filler: mal, doch, denn, eigentlich, einfach, halt, eben, schon, so, sehr, ganz, völlig, total, echt, wirklich,
    absolut, besonders, extrem, super, ziemlich, voll, auch, dann, da, hier, dort, immer, sofort, gleich, direkt,
    umgehend, kurz, schnell, gern, gerne, ruhig, ja, wohl, etwa, ungefähr, circa, ca, rund, um die, sich, zu, an, auf,
    aus, ab, ein, um, für, fürs, mit, bei, beim, am, als, lang, am Stück, ununterbrochen, durchgehend,
    ab (jetzt|sofort), in Zukunft, künftig, zukünftig, von jetzt an, hat, habe, hab, haben, hast, soll, sollst, sollte,
    muss, musst, müssen, kann, darf, dir, dich, Wert, Werte, Bereich, Ding, Sache, Sachen, blöde, blöden, doofen, dumme,
    dummen, ständig, ständigen, dauernd, ewigen, nervigen, endlich, überhaupt, gar, bisschen, ein bisschen, etwas,
    erstmal, erst mal, vorerst, plötzlich, versehentlich, aus Versehen, irgendwann, jemals, bloß, unbedingt, ok, okay,
    für (mich|uns), aufs Handy, noch, bereits, alles so, daran, dran, drauf, darauf, sonst, viel, komplett, genau,
    ganze, ganzen, drin, drinnen, einmal, übrigens, fast, bald, langsam, demnächst, alles in allem, grundsätzlich, eh,
    sowieso, gell, bei uns, erst recht, irgendwie, nämlich, wieder mal, mal wieder, auf jeden Fall, auf einmal,
    du weißt schon, her, hin, sofortige, kurze, kleine, zur Zeit, insgesamt, soweit, so weit, rein, zusammen,
    keine Sorge, Alter, Digga, mein Lieber, voll krass, echt jetzt, wohlgemerkt, gewiss, durchaus, äußerst,
    außerordentlich, am meisten, fei, gschwind, grad mal, jederzeit, unverzüglich, zeitnah, ab heute, sollen, dürfen,
    möge, können, mega, krass, hammer, ultra, halt mal, lol, iwie, eig, bissl
  opener: hey, hi, hallo, he, ey, moin, servus, ok, okay, ach, oh, äh, ähm, hm, also, übrigens, permear,
    guten (Morgen|Abend|Tag), sag mal, hör mal, na, boah, mann, oh Mann, Mensch, ups, sorry, Entschuldigung, Moment,
    warte, halt, ach (ja|so), gut, super, prima, noch was, kurze Frage, hä, jo, yo, digga, bevor ich [es] vergesse
  please: bitte, bitte mal, sei so (gut|lieb|nett) [und], tu mir (den|einen) Gefallen [und], wenn (möglich|es geht),
    seien Sie so (gut|nett) [und], bittschön, bitteschön, bittesehr, gefälligst, freundlicherweise, netterweise, pls,
    plz
  thanks: danke, danke (dir|schön|sehr), vielen Dank, dankeschön, merci
  article: der, die, das, den, dem, des, mein, meine, meinen, meinem, meiner, unser, unsere, unseren, unserem, unserer,
    deine, dein, deinem, diese, dieser, diesen, diesem, dieses, aufs
  some: ein, eine, einen, einem, einer, ne, nen, n
  any: irgendein, irgendeine, irgendeiner, irgendeines, irgendeins, irgendeinem, irgendwelche, irgendwas, irgendetwas,
    irgendwo, etwas, was, (eins|eines|eine|einer|einem) (der|von den|meiner|unserer), egal (welches|welche), beliebiges,
    beliebige, irgendn, irgend ein, irgend eine, irgendne
  every: jeden, jeden Morgen, jede, jedes, jeder, wöchentlich, montags, dienstags, mittwochs, donnerstags, freitags,
    samstags, sonntags, Wochenenden, jede Woche
  all: alle, alles, beide, beides, beiden, allen, sämtliche, alle (beide|drei), alles (klar|gut)
  pronoun: es, das, dies, ihn, ihm, sie, er, davon, darüber, damit, dazu, darum, drum, den, ist's, geht's
  that: dass, daß
  to: daran, dran
  about: über, übers, von, vom, wegen, bezüglich, zum, zur, zu, an, ans, mit, für, fürs, ums
  in_place: in, im, ins, von, vom, am, beim, zum, zur
  place: hinter, hinterm, neben, unterm, oben, unten, links, rechts, draußen
  not: nicht, nich, net, nie, niemals, kein, keine, keinen, keiner, nichts, nix, nicht (mehr|länger), (nichts|nix) mehr,
    vergiss [bitte] nicht, nicht vergessen, nie wieder, keine weiteren
  and: und
  or: oder
  but: aber, sondern
  if: ob
  when: wenn, falls, sobald, immer wenn, jedes Mal wenn, sowie, wenn's, wenn mal, falls mal, sollte,
    (das nächste|nächstes) Mal wenn
  once: (das nächste|nächstes) Mal wenn
  whether: ob
  while: während, solange
  only: nur, erst, ausschließlich
  unless: außer [wenn], es sei denn, aber nicht, ausgenommen, abgesehen von, nur nicht
  so: also, deshalb, deswegen, darum, daher
  then: dann, in (der|dieser) Zeit, in (dem|diesem) Zeitraum
  because: weil, damit (ich|wir)
  is: ist, is, sind, bin, sein, steht, stehen, liegt, liegen, zeigt, anzeigt, ist's, gibt es, gibt's, gibt, beträgt,
    lautet, heißt, isses, hat's, schwankt, pendelt, bewegt sich, (benachrichtigt|informiert|gewarnt) werden
  is_a: ist [nur|bloß|eigentlich] (ein|eine)
  was: war, waren, wurde, wurden, gab, gab's, hatte, hatten, gewesen, stand, lag, war's
  gets: wird, werden, geht, gehen, kommt, steigt, steigen, klettert, fällt, fallen, sinkt, sinken, rutscht, zieht,
    verbraucht, braucht, meldet, erkennt, misst, macht, worden, geworden, ansteigt, absinkt, abfällt, registriert,
    wechselt, springt, abkühlt, runtergeht, hochgeht, schaltet, stellt, stehen bleibt, fährt, tut, wird's, werde,
    sollte, kriegt, bekommt, gerät
  did: ging, kam, lief, gelaufen, geklingelt, gestiegen, gefallen, gesunken, gekommen, verbraucht, aufgemacht,
    aufgegangen, geworden, bekomme, kriege, gewarnt, benachrichtigt, informiert, gemeldet, aufging, zuging
  left: bleibt, bleiben, gelassen, lässt, immer noch, noch immer, vergessen, vergesse, geblieben, offengelassen,
    (offen|auf) (bleibt|gelassen), offenbleibt, anbleibt, aufbleibt, aufgelassen, auflässt, lassen
  again: wieder, nochmal, nochmals, noch (mal|einmal), erneut
  anymore: mehr, nicht (mehr|länger), (nichts|nix) mehr, nie wieder
  now: jetzt, gerade, grad, grade, aktuell, momentan, im Moment, zurzeit, derzeit, nun, inzwischen, mittlerweile,
    neuerdings, ab (jetzt|sofort)
  i: hab, habe, ich, bin, ich's
  mine: mein, meine, meinen, meiner, (habe|hab) ich dir [alles] (gesagt|erzählt), was ich [dir]
  me: mir, mich
  we: wir
  us: uns, allen, uns (alle|allen|beide|beiden)
  everyone: alle, die ganze Familie
  you: du, Sie, dir
  someone: jemand, irgendjemand, irgendwer, wer, einer
  nobody: niemand, keiner, [das] Haus (ist|steht) leer, [das] Haus leer
  hedge: vielleicht, eventuell, evtl, möglicherweise, wahrscheinlich, mal (sehen|schauen), nicht sicher,
    was (passiert|wäre|ist) wenn, was passiert, angenommen, gesagt, sagt, sagte, meint, meinte, behauptet, überlege,
    überlegen, wünschte, Scherz, soll ich, wie kann ich, früher, hoffentlich, angeblich
  operate: mach, mache, schalte, schalt, stell, stelle, setz, setze, spiel, spiele, dreh, aktiviere, deaktiviere,
    schalten, stellen, setzen, machen, leg, lege, richte, erstelle, erstell, behandle, markiere, stufe, einschalten,
    ausschalten, aktivieren, einrichten, einstufen, stuf, gib, markier, behandel, anlegen, erstellen
  could_you: (kannst|könntest) du, (können|könnten|würden) Sie, kannste, du kannst, magst du, kannst,
    würdest du (bitte|mir bitte|mich bitte)
  would_you: wirst du, würdest du (mich|uns)
  would: würdest du, (merkst|meldest|warnst|sagst) du, (bekomme|kriege|erfahre|würde) ich
  asks: ist, sind, war, waren, wurde, wurden, hast, hat, haben, habe, gibt es, gibt's, gab, gab's, steht, stehen, läuft,
    muss, müssen, weißt, ist's, erinnerst, hab ich, brauchen, braucht, soll
  what: was, welche, welcher, welches, welchen, was für, worauf, woran, wobei
  where: wo, wohin
  who: wer, wem, wen, bei wem
  what_time: wann, um wie viel Uhr, an welchem Tag, seit wann, wie lange (ist es|ist das) her [dass]
  how: wie, wie (kalt|warm|heiß|feucht|hoch|niedrig|viel|viele|lange|oft|tief)
  why: warum, wieso, weshalb, weswegen, wozu, aus welchem Grund, erklär, erkläre, was soll (das|die Meldung),
    wie kommst du (darauf|drauf), was ist der Grund, wie kommt (das|es), wieso (kam|kommt), erklären
  "yes": ja, jo, jep, jup, jawohl, genau, gern, gerne, klar, ok, okay, richtig, stimmt, passt, mach das
  "no": nein, nee, nö, ne, keins, keines, keinen, nichts davon, abbrechen, lieber nicht, weder noch
  nod: ok, okay, alles klar, gut, super, prima, jo, oki, kein Grund zur Sorge
  number_mark: Nummer

  # Requests
  tell: sag, sage, sagen, gesagt, erzähl, erzähle, erzählen, erzählt, berichte, berichten, wissen, erfahren, nerv,
    nerven, nervst, stör, störe, stören, belästige, belästigen, erwähne, erwähnen, frag, sagst,
    (meldest|warnst|sagst) du, hören, wüsste, spam, spamme, spammen, zuspammen, texte, sag's mir
  warn: Bescheid, warn, warne, warnen, gewarnt, benachrichtige, benachrichtigen, benachrichtigt, informier, informiere,
    informieren, informiert, alarmier, alarmiere, alarmieren, melde, meld, melden, gemeldet, meldest, schreib (mir|uns),
    schreibe (mir|uns), schreiben, ping, pingen, anpingen, (schlag|gib) Alarm, Alarm (schlagen|geben),
    lass [es] (mich|uns) [es] wissen, (gib|sag) Laut, (benachrichtigt|informiert|gewarnt) werden, funk,
    Bescheid (geben|sagen|bekommen), ruf, mitteilen, teil mir mit, verständige, verständigen, verständigt, unterrichte,
    unterrichten, Signal, pieps, anfunken, anschreiben, schreib, durchklingeln, rühr dich,
    mach (mich|uns) [darauf] aufmerksam, weise mich [darauf] hin, hinweisen, in Kenntnis, warnt, Bescheid wissen,
    hau mich an, anhauen, stups, schick mir (was|etwas), ich muss [es] wissen,
    (richte|richt) [mir] [bitte] (eine|einen) (Benachrichtigung|Warnung|Meldung|Alarm) ein, [ein] Zeichen
  wake: weck, wecke, wecken, aufwecken, geweckt werden
  remind: erinner, erinnere, erinnern, erinnert werden
  alerts: Meldung, Meldungen, Nachricht, Nachrichten, Benachrichtigung, Benachrichtigungen, Warnung, Warnungen, Hinweis,
    Hinweise, Info, Infos, Alarm, Alarme, Mitteilung, Mitteilungen, Push, wieso (kam|kommt)
  want: will, möchte, möcht, wollen, möchten, brauche, brauch, brauchst, brauchen, hätte, hätt, würde, gib, geben,
    schick, schicke, schicken, sende, senden, bekommen, kriegen, erhalten, neue, gib mir noch,
    wäre (nett|gut|super|schön), benötige, benötigen, wünsche, bitte um, erbitte, mag, lege, musst, müssen, sollst,
    wüsste
  watch: beobachte, beobachten, überwache, überwach, überwachen, im (Auge|Blick) [behalten], behalt, behalte,
    Überwachung, Beobachtung, (pass|passe) auf, pass (auf|aufs)
  urgently: dringend, laut
  quietly: leise, im Briefing
  saying: mit (dem Text|der Nachricht|den Worten)
  stop: hör, höre, aufhören, stopp, stop, stoppe, stoppen, beende, beenden, Schluss, deaktiviere, deaktivieren,
    pausiere, abstellen, abschalten, Ende, lass das, spar dir, sparen
  start: starte, starten, fang, aktiviere, aktivieren
  less: weniger, seltener, genug, reicht, so oft, zu viele
  quiet: Ruhe, in Ruhe [lassen], lass mich, verschon, verschone, sei (still|ruhig), egal, wurscht, wurst, schnuppe,
    nervt, nerven mich, Klappe, verschonen, (geht|gehen) mir auf (die Nerven|den Keks|den Geist|den Sack), Schnauze
  ignore: ignoriere, ignorier, ignorieren, ausblenden
  mute: stumm, stummschalten, stummgeschaltet, mute, muten
  unmute: Stummschaltung, entstummen
  cares: interessiert, interessieren, hören, juckt, kümmert
  remove: lösch, lösche, löschen, entferne, entfern, entfernen, streich, streiche, streichen, weg mit,
    (kann|können) weg, nimm, raus, rausnehmen, aufheben, heb, storniere, verwerfen, verwirf, gelöscht werden, hau,
    schmeiß, wirf, kick, kann raus, tilge, rauswerfen, rausschmeißen, wegmachen, beseitige
  rules: Regel, Regeln, Automation
  reminders: Erinnerung, Erinnerungen
  important: wichtig, wichtiger, kritisch, priorisiere, priorisieren, Vorrang, achte, achten, acht, aufpassen,
    (besonders|gut|genauer) im (Auge|Blick) [behalten], (pass|passe) (besser|gut|besonders|mehr), Augenmerk,
    Aufmerksamkeit, am Herzen, (großen|viel|besonderen) Wert, wichtigste, hoch (einstufen|priorisieren),
    (hab|habe) ein Auge, ein [besonderes] Auge, entscheidend, essenziell, lebenswichtig, ernst,
    [hohe|höchste|hoher|oberste|höhere] (Priorität|Prio)
  unimportant: unwichtig, (niedrige|geringe|niedriger) (Priorität|Prio), nebensächlich
  matters: zählt, zählen, relevant
  normal: normal, üblich, typisch, Normalwert, Normalbereich, Absicht, gewollt, beabsichtigt,
    (soll|gehört|muss) so [sein], Standard, normaler, normale, immer so, wie immer, nichts Ungewöhnliches
  usually: normalerweise, üblicherweise, meistens, meist, gewöhnlich, in der Regel, oft, typischerweise
  fine: in Ordnung, ok, okay, passt, kein Problem, unbedenklich, harmlos
  odd: ungewöhnlich, komisch, seltsam, zu hoch, zu niedrig, Ungewöhnliches, Besonderes, Auffälliges, auffällig,
    Wichtiges, hoch
  guests: Gäste, Gaeste, Gast, Besuch, Besucher, Gästemodus, Besuchsmodus, Besuchermodus, Übernachtungsgäste,
    Übernachtungsbesuch
  hosting: (zu|auf) Besuch, zu Gast, übernachten, übernachtet, (bleiben|bleibt|wohnen|wohnt|schlafen|schläft) bei uns,
    besuchen uns, besucht uns, bei uns, pennen, pennt, einquartiert, logieren
  gone: abgereist, gegangen, gefahren, abgefahren, heimgefahren, nach Hause gefahren, fort, weggefahren, abgehauen,
    ausgezogen, heim, abgedüst, weitergezogen, raus
  trip: Urlaub, Ferien, verreist, verreisen, verreise, Reise, Reisen, Dienstreise, (fahren|fahre|fliegen|fliege) [weg],
    Urlaubsmodus, Abwesenheitsmodus, wegfahren, Kurzurlaub, auf Achse, ausgeflogen, weggeflogen, auf Reisen
  back: zurück, wieder (da|hier|daheim|zuhause|zu Hause), zurückgekommen, heimgekommen, wieder im Lande, gelandet,
    angekommen
  mode: Modus, Gästemodus, Besuchsmodus, Besuchermodus, Urlaubsmodus, Abwesenheitsmodus
  remember: (merk|merke|notier|notiere) dir [bitte] [mal], notiere, notier, (denk|denke) (daran|dran),
    vergiss [bitte] nicht, nicht vergessen, dir [bitte|mal|auch|noch] merken, merken, speichere, speicher,
    (schreib|schreibe) [dir] [mal|bitte] auf, Notiz, (halt|halte) fest, merken Sie sich, zum Merken, behalte im Kopf,
    Folgendes, notieren, du merk dir [bitte], halt [mal|bitte] fest, [dir] aufschreiben, (speicher|speichere|notier|notiere) [dir] (mal|bitte)
  heed: (denk|denke) (daran|dran), vergiss [bitte] nicht, nicht vergessen
  for_the_record: fürs Protokoll, zu deiner (Info|Information), FYI, gut zu wissen, [nur] zur (Info|Information),
    [nur] damit du (es|Bescheid) weißt
  forget: vergiss, vergessen, vergessen Sie
  needless: nicht mehr [zu] (merken|speichern)
  fact: Notiz, Notizen, Eintrag, Info, Information, das mit, die Sache mit, was ich [dir], was du, gesagt (habe|hab),
    erzählt (habe|hab), weißt, Gedächtnis, aus (dem|deinem) (Gedächtnis|Speicher), gemerkt hast, Fakten, Einträge, Erinnerungen an mich, (habe|hab) ich dir [alles] (gesagt|erzählt)
  privately: privat, vertraulich, nur für mich, geheim, unter uns, (behalte|behalt) (das|es) [bitte] für dich,
    sag (das|es) niemandem, bleibt unter uns, private, privaten, Geheimnisse
  publicly: teilen, (teil|teile) (das|es), mit (allen|dem Haushalt|dem ganzen Haushalt),
    für (alle|die ganze Familie|den Haushalt|den ganzen Haushalt), (dürfen|können) alle (wissen|hören), kein Geheimnis,
    nicht privat, teile, teil, öffentlich
  correction: Korrektur, kleine Korrektur, Änderung, Update, Berichtigung, korrigiere, stimmt nicht [mehr], falsch,
    mein Fehler, ich (habe|hab) mich (geirrt|vertan), ich meinte
  actually: eigentlich, tatsächlich, doch
  changed: geändert, verschoben, verlegt
  instead: statt, anstatt, anstelle
  undo: rückgängig, rueckgaengig, (nimm|nehme|nehm) (das|es) [wieder|bitte] zurück, zurücknehmen, widerrufen,
    Kommando zurück, undo, (nehme|nehm) ich zurück, zurückgenommen
  never_mind: vergiss es, doch nicht, lass (mal|es|gut sein), war ein (Fehler|Versehen),
    (habe|hab) es mir anders überlegt, Quatsch, lieber doch nicht, [doch] lieber nicht
  scratch: vergiss was ich (gerade|eben) gesagt (habe|hab), streich das
  irrelevant: irrelevant, nicht (relevant|nützlich|hilfreich), nicht (schon wieder|noch mal|nochmal|noch einmal),
    das ist unwichtig
  useful: nützlich, hilfreich
  take: (kümmere|kümmer|kümmre) [ich] mich, kümmern uns, (bin|sind) [schon] dran, übernehme, übernehm, bestätige,
    quittiere, bestätigen, quittieren, bestätigt, erledige, erledig, (regle|regel) (ich|das), überlass (das|es) mir,
    (sehe|schaue|schau) mir (das|es) [gleich] an, in Arbeit
  casual_take: verstanden, wird (erledigt|gemacht), (mach|mache) ich, ich (mach|mache) das,
    bin [schon|gleich] (unterwegs|auf dem Weg), (sehe|seh|schaue|schau|gucke|guck) [gleich|mal|sofort] [nach], gesehen,
    hab's gesehen, weiß (Bescheid|ich|schon), ich weiß, notiert,
    (geh|gehe) [gleich|mal] (nachsehen|nachschauen|gucken|hin), zur Kenntnis genommen, geht klar,
    bin (dabei|informiert), ist (angekommen|notiert|bekannt), (habe|hab) [ich|es] gesehen,
    ich (geh|gehe) [gleich|schon|mal]
  snooze: schlummern, schlummer, snooze, snoozen, zurückstellen, später erinnern, verschieb, verschiebe, verschieben,
    (stell|stelle) (es|das) zurück
  later: später, spaeter, nachher, jetzt nicht, nicht jetzt

  # Questions
  show: zeig, zeige, nenne, nenn, liste, prüfe, prüf, check, anzeigen, auflisten, (schau|guck|sieh) [mal] [nach] ob
  help: Hilfe, hilf, was kannst du, was kann ich (sagen|fragen|dich fragen|dir sagen), wie funktionierst du,
    wie funktioniert das, wer bist du, Befehle, Funktionen, wobei kannst du [mir] helfen, wie kannst du [mir] helfen,
    was machst du, Anleitung, wofür bist du [da|gut], was du [alles] kannst, was (alles|so) kannst du, was bietest du,
    was verstehst du, wie (bediene|benutze|nutze) ich dich, helfen, hilfst, kannst du mir [denn|so] helfen,
    was ich dich fragen kann
  status: Status, Lage, Statusbericht, Lagebericht, Überblick, Übersicht, Zusammenfassung,
    wie (sieht's|sieht es|schaut's|schaut es|steht's|steht es|läuft's|geht's|geht es), Stand, Zustand, in der Wohnung,
    Wohnung, Bude, Hütte, [im|dem|das|ums] Haus
  well: gut, klar, ruhig, im grünen Bereich, paletti, fit, im Lot, sicher, roger, alles klar, alles gut
  wrong: Problem, Probleme, Störung, Störungen, Sorgen, wissen (sollte|muss|müsste), nicht in Ordnung, kaputt,
    stimmt (irgendwas|etwas|was) nicht
  happened: passiert, los, verpasst, vorgefallen, geschehen, Neues, Vorkommnisse, Ereignisse, getan, gewesen, ereignet,
    (fass|fasse) [mir] [mal] [bitte] den Tag, Tageszusammenfassung, Tagesbericht, Rückblick, gelaufen ist, abgespielt,
    angefallen
  knows: weißt, gemerkt, gespeichert, erinnerst, notiert, kennst
  watching: beobachtest, überwachst, achtest, passt du
  lowest: niedrigste, niedrigsten, tiefste, kälteste, kältesten, Minimum, minimal, Tiefstwert, Tiefsttemperatur,
    wie (kalt|niedrig|tief)
  highest: höchste, höchsten, wärmste, wärmsten, Maximum, maximal, Höchstwert, Spitzenwert, Höchsttemperatur,
    wie (warm|heiß|hoch|feucht)
  mean: Durchschnitt, durchschnittlich, durchschnittliche, im Schnitt, Mittelwert
  how_often: wie (oft|häufig)
  how_long: wie (lange|lang), seit wann
  how_much: wie viel, wieviel, insgesamt
  light_verb: befindet, finde, hängt, kommt, wohnt, heißt, liegt, steht, rauskommt, abgeholt, fällig

  # What a thing does or is
  triggered: losgeht, anschlägt, auslöst, ausgelöst, piept, Alarm (schlägt|gibt|auslöst), los geht, Rauch, anspringt,
    angeht, los
  unlocked: entriegelt, aufgeschlossen, entsperrt, aufschließt, aufgesperrt, unverschlossen, unverriegelt, aufsperrt
  locked: verriegelt, abgeschlossen, abschließt, zugesperrt, abgesperrt, verschlossen, zugeschlossen, abzuschließen
  open: offen, auf, geöffnet, geoeffnet, öffnet, oeffnet, öffnen, aufgeht, aufgehen, aufmacht, aufgemacht, aufgegangen,
    offensteht, aufsteht, gekippt, auf Kipp, offengelassen, (offen|auf) (bleibt|gelassen), offenbleibt, offene, offenem,
    offenen, offener, geöffnetem, aufbleibt, aufgelassen, auflässt, hochfährt, hochgefahren, aufgerissen, aufging
  closed: zu, geschlossen, schließt, schließen, zugeht, zumacht, zugemacht, zufällt, runterfährt, zugegangen, zuging
  disarmed: unscharf, entschärft, deaktiviert, unscharf (geschaltet|gestellt)
  armed: scharf, scharfgeschaltet, scharf (geschaltet|gestellt), scharfgestellt, aktiviert
  finished: fertig, durch, beendet, durchgelaufen, vorbei, zu Ende
  "on": an, ein, eingeschaltet, angeschaltet, einschaltet, angeht, anspringt, startet, läuft, laufen, lief, gelaufen,
    aktiv, in Betrieb, brennt, brennen, anmacht, angemacht, anbleibt, losfährt, aktiviert, einschalten, anfängt
  "off": aus, ausgeschaltet, abgeschaltet, ausschaltet, abschaltet, ausgeht, stoppt, aufhört, ausmacht, ausgemacht,
    stehen bleibt, stehenbleibt, ausschalten, deaktiviert
  stuck: feststeckt, steckt fest, festhängt, hängt, (hängen|stecken) bleibt, hängenbleibt, steckenbleibt, festfährt,
    festgefahren, festsitzt, Fehler, Störung, klemmt, Fehlermeldung, ein Problem, Probleme, blockiert, kaputtgeht,
    kaputt, verfängt, fest steckt, fest hängt
  home: zu Hause, zuhause, daheim, nach Hause, nachhause, heim, heimkommt, ankommt, da, zurückkommt, im Haus,
    angekommen, eintrifft, wieder (da|daheim|zuhause|zu Hause)
  away: weg, unterwegs, außer Haus, abwesend, weggeht, verlässt, das Haus verlässt, losgeht, aus dem Haus, fort,
    auswärts, wegfährt
  moving: Bewegung, bewegt, rührt, regt
  pressed: gedrückt, drückt, klingelt, läutet, geklingelt
  wet: nass, Leck, leckt, ausläuft, undicht, Wasser (meldet|erkennt)
  offline: offline, nicht [mehr] erreichbar, nicht [mehr] verfügbar, ausfällt, ausgefallen, unerreichbar
  online: online, erreichbar, verfügbar
  docked: angedockt, andockt, (in|an|auf) der (Station|Ladestation)
  heating: heizt, zu heizen (anfängt|beginnt), anfängt zu heizen
  paused: pausiert
  low: leer, leere, schwach, schwache, niedrig, knapp, zur Neige, wechseln, gewechselt, tauschen, getauscht,
    ausgetauscht, austauschen, zu niedrig, schlapp, neue (Batterien|Batterie), geladen werden, schwächelt, schwächeln
  full: voll geladen, vollgeladen, aufgeladen, voll

  # Kinds of thing
  doors: Tür, Türe, Türen, Tuer
  windows: Fenster, Fenstern
  locks: Schloss, Schlösser
  batteries: Batterie, Batterien, Akku, Akkus, Batteriestand, Batteriestände, Akkustand, Batteriestatus,
    neue (Batterien|Batterie)
  lights: Licht, Lichter, Lampe, Lampen
  leaks: Leck, Wassermelder, Wasserleck, Wassersensor, Wassersensoren
  smoke: Rauch, Rauchmelder, Feuermelder
  motion: Bewegung, Bewegungsmelder
  rooms: Raum, Räume, Zimmer
  several: Türen, Fenstern, Schlösser, Batterien, Akkus, Lichter, Lampen, Räume, Batteriestände
  plug: Steckdose, Stecker, Zwischenstecker, Relais

  # Comparing
  above: über, ueber, oberhalb, (mehr|höher|wärmer|heißer|größer|länger|feuchter) (als|wie), übersteigt, überschreitet,
    überschritten, mindestens, steigt, steigen, klettert, ansteigt, hochgeht, zu (warm|heiß|hoch|feucht), wärmer, höher,
    länger, knackt, größer, drüber, >
  below: unter, unterhalb, (weniger|niedriger|kälter|kühler|kleiner|tiefer|trockener) (als|wie), unterschreitet,
    unterschritten, fällt, fallen, sinkt, sinken, rutscht, absinkt, abfällt, abkühlt, runtergeht,
    zu (kalt|niedrig|trocken), kälter, kleiner, drunter, <
  towards: auf, bis, bis (auf|zu)
  reaches: erreicht, erreichen, bis zu
  outside: außerhalb
  or_more: oder (mehr|höher|wärmer|darüber|drüber)
  or_less: oder (weniger|niedriger|kälter|darunter|drunter)
  warmth: (wärmer|heißer|kälter|kühler) (als|wie), zu (warm|heiß|kalt), wie (warm|heiß|kalt), kälteste, kältesten,
    wärmste, wärmsten, abkühlt, wärmer, kälter, Tiefsttemperatur, Höchsttemperatur
  damp: (feuchter|trockener) (als|wie), zu (feucht|trocken), wie feucht
  up: auf, wach, aufgestanden, aufsteht

  # Numbers
  minus: minus
  point: Komma
  below_zero: unter null, minus
  degrees: °, º, Grad
  celsius: C, ° C, º C, Grad Celsius
  fahrenheit: F, ° F, º F, Grad Fahrenheit
  watts: W, Watt
  kilowatts: kW, Kilowatt
  percent: Prozent, %
  unit: Lux, Liter, Volt, Ampere, Dezibel

  # Time
  seconds: s, sek, Sekunde, Sekunden
  minutes: min, Minute, Minuten, Minütchen
  hours: h, Std, Stunde, Stunden
  days: Tag, Tage, Tagen, Nächte
  weeks: Woche, Wochen
  months: Monat, Monate, Monaten
  oclock: Uhr, h
  midnight: Mitternacht
  noon: Mittag, mittags
  date_mark: zum, am, den, dem
  after: nach, ab, später als
  before: vor
  between: zwischen
  from: von, vom, ab
  until: bis, bis (einschließlich|zum|spätestens)
  through: bis
  at: um, gegen
  by: spätestens
  for: für, fürs, übers
  in: in, innerhalb
  since: seit
  next: nächsten, nächste, nächstem, nächstes, kommenden, kommende
  last: letzten, letzte, letztes, vergangenen, zuletzt, (das letzte|letztes|zum letzten) Mal
  on_day: am
  today: heute, heut, heute (Morgen|früh), bisher, vorhin, [den] Rest des Tages
  tomorrow: morgen
  day_after_tomorrow: übermorgen
  yesterday: gestern
  day_before_yesterday: vorgestern
  weekend: Wochenende, Wochenenden
  workdays: werktags, wochentags, Werktagen, Wochentagen, Werktag, unter der Woche
  daily: täglich, jeden Tag
  monthly: monatlich, jeden Monat, jedes Monats
  this_week: (diese|dieser) Woche, Ende der Woche, die [ganze] Woche, [den] Rest der Woche
  last_week: (letzte|vorige|vergangene) Woche
  next_week: (nächste|kommende|nächster) Woche, nächsten Monat, nächstes Jahr
  this_month: diesen Monat, diesem Monat, Ende des Monats, Monatsende
  last_month: letzten Monat
  last_night: (letzte|vergangene|gestern) Nacht
  morning: morgens, früh, vormittags, Vormittag, (am|zum|jeden|heute) Morgen, heute früh, in der Früh, Montagmorgen,
    Dienstagmorgen, Mittwochmorgen, Donnerstagmorgen, Freitagmorgen, Samstagmorgen, Sonntagmorgen
  afternoon: nachmittags, Nachmittag
  evening: abends, Abend, Montagabend, Dienstagabend, Mittwochabend, Donnerstagabend, Freitagabend, Samstagabend,
    Sonntagabend
  night: nachts, Nacht, über Nacht, (mitten in|während) der Nacht,
    (während|wenn) (wir schlafen|ich schlafe|alle schlafen)
  daytime: tagsüber, am Tag
