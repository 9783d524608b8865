# The English file explains the format.
decimal_mark: ","
numbers_as_in: pt
numbers: {mil: 1000}

rules:
  me: me|nos
  everyone: "[a|para|pra] (todos|todo mundo)|a gente|pra gente"
  warn: "[<me>] (avise|avisa|avisar|alerte|alerta|notifique|notifica|informe|acorde|acorda|acordar) [<me>|<everyone>]|quero ser (avisado|avisada)"
  tell: <me> (diga|diz|dizer|fale|fala|conte|conta)|(diga|fale|conte) (<me>|<everyone>)|quero saber
  speak: avise|avisa|fale|fala|diga|conte|notifique|informe
  to_speak: avisar|falar|contar|notificar|informar|alertar
  of: sobre|de|do|da|dos|das
  for: para|pra|pro|no|na|nos|nas|em
  the: o|a|os|as|meu|minha|nosso|nossa
  is: está|estão|estiver|estiverem|tá
  gets: for|forem|ficar|ficarem|fica|continuar
  goes: ficar|fica|subir|sobe|cair|cai|descer|baixar|for|marcar
  above: "[para] (acima (de|dos)|mais de|maior que)"
  below: "[para] (abaixo (de|dos)|menos de|menor que)"
  active: aberto|aberta|abertos|abertas|ligado|ligada|aceso|acesa|destrancado|destrancada|destravado|destravada|acionado|acionada|funcionando|em casa
  inactive: fechado|fechada|fechados|fechadas|desligado|desligada|apagado|apagada|trancado|trancada|travado|travada|fora [de casa]
  normal: "[o|um valor] (normal|comum|esperado|normais)"
  odd: incomum|normal|comum|estranho|anormal|muito|pouco|alto|baixo
  if: se|quando|enquanto|caso
  why: por que|porque|pq
  remember: (lembre|lembra|lembrar) [se]|anote|anota|anotar|guarde|memorize
  thing: disso|(do|da|dos|das) {name}
  snooze: (adiar|adie|adia|soneca) [{name}]
  remind: (me (lembre|lembra|lembrar|avise|avisa)|lembre me) [<thing>] [de novo]
  morning: até (amanhã [de manhã|cedo]|de manhã|a manhã)
  privately: em (particular|privado|segredo)|só (para|pra) mim

groups:
  question:
    rules: |-
      [me] (liste|lista|mostre|mostra) [todas] [as] [minhas|suas|nossas] regras
      (quais|que) [são] [as] [minhas|suas|nossas] regras [ativas|existem|você tem|eu tenho|estão ativas]
      [minhas] regras
    recall: |-
      o que [você] (sabe|lembra|guardou|anotou) [<of> {text}]
    why: |-
      <why> [isso]
      <why> [você] [não] [<me>] (avisou|falou|contou|disse|notificou) [nada] [disso|[<of>] {name}]
      <why> [eu] não fui (avisado|avisada) [<of> {name}]
    usual: |-
      {value} (é|são) <odd> <for> {name}
      é <odd> {value} <for> {name}
      {value} <for> {name} é <odd>
      (o que é|qual é o|qual o) (normal|comum|habitual) (<for>|<of>) {name}

  reply:
    undo: |-
      (desfazer|desfaça|desfaz) [isso|a última regra]
    forget: |-
      (esqueça|esquece) (isso|o que [eu] acabei de dizer)
    share: |-
      (compartilhar|compartilhe|compartilha) [isso] [com (todos|todo mundo|a casa [toda])]
      (todo mundo pode|todos podem) saber [disso]
      [sim] [isso] ([é] (para|pra) (todos|todo mundo)|não é segredo)
    hush: |-
      [deixe isso] (privado|particular)
      mantenha isso (privado|em segredo|em particular)
      isso (é (privado|particular|segredo)|fica entre nós)
      não (conte|conta) [isso] (a|para|pra) ninguém
    mute: |-
      [isso é] irrelevante
      [isso] não é (relevante|útil)
      ([isso] de novo não|isso não de novo)
    useful: |-
      [isso] [é|foi] [muito] útil

  problem:
    take: |-
      [sim] (deixa|deixe|deixar) [{name}] comigo
      [sim] [eu] [já] (cuido|vou cuidar|(estou|tô) cuidando) [<thing>]
      [sim] [eu] [já] (resolvo|vou resolver|(estou|tô) resolvendo|assumo) [isso|<the> {name}]
      (ciente [<thing>]|(estou|tô) (ciente [<thing>]|nisso))
    casual_take: |-
      (entendi|entendido|deixar|[já] (estou|tô) (indo|a caminho)|[já] vou (ver|olhar) [isso])
    morning: |-
      <snooze> (<morning>|(para|pra) amanhã)
    casual_morning: |-
      (<remind> (amanhã [de manhã|cedo]|de manhã) [<thing>]|<morning>)
    snooze: |-
      <snooze> ((por|em) [mais] {time}|até {end})
      (adiar|adie|adia) {time}
      <snooze>
    casual_snooze: |-
      <remind> (mais tarde|depois|(em|daqui [a]) {time}|às {end}) [<thing>]
      (mais tarde|depois|agora não|até {end}|por [mais] {time})
    casual_normal: |-
      [sim] [isso|isto] (é|foi) normal [<for> {name}]

  removal:
    guests_left: |-
      [as|os|a] (visitas|visita|hóspedes|convidados) [já] (foram embora|foi embora|saíram|se foram)
      (não temos mais (visitas|visita|hóspedes)|(desative|desativar|encerre) [o] modo (visitas|visita))
    back: |-
      [nós] [já] (voltamos|estamos de volta) [de viagem|das férias|para casa|pra casa]
      (a gente [já] voltou|(desative|desativar|encerre) [o] modo (ausente|viagem|férias))
    remove: |-
      (remova|remove|remover|apague|apaga|apagar|exclua|cancele|esqueça) [a|as] (regra|regras) (<of>|para) {name}
    resume: |-
      (volte|volta|voltar) a [<me>] <to_speak> <of> {name}
      [<me>] <speak> <of> {name} (de novo|novamente)
      (pare|para|parar) de ignorar {name}
    unwatch: |-
      (pare|para|parar) de (vigiar|monitorar|observar) {name}
      ((pare|para|parar) de [<me>] avisar|não [<me>] avise mais) (se|quando) {event}

  memory:
    forget: |-
      (esqueça|esquece|esquecer) [que|[tudo] sobre|[tudo] o que (eu disse|eu falei|você sabe) sobre] {text}
    private: |-
      (<remember>) [isso|disso] (<privately>) [[de] que] {text}
      (isso é (privado|segredo)|mantenha isso (privado|em segredo)) {text}
      {text} ((<remember>) (disso|isso) (<privately>)|mantenha isso (privado|em segredo))
      (<remember>) [[de] que] {text} [mas] (só (para|pra) mim|não (conte|conta) (a|para|pra) ninguém|mantenha isso (privado|em segredo))
    shared: |-
      (<remember>) [isso|disso] (para|pra) (todos|todo mundo) [[de] que] {text}
      (<remember>) [[de] que] {text} (todo mundo pode|todos podem) saber
    remember: |-
      (<remember>|não [se] esqueça) [aí] [de] que {text}
      {text} (<remember>) (disso|isso)
    remember_bare: |-
      (lembre [se]|anote|anota|memorize) [aí|disso|isso] {text}

  rule:
    guests: |-
      [nós] (temos|teremos|estamos com|tenho|estou com|a gente tem) (visitas|visita|hóspedes|convidados) [em casa]
      modo (visitas|visita)
    away: |-
      [nós] ((estamos|estaremos|ficaremos|vamos ficar|vamos estar) (fora [de casa]|viajando|de férias)|vamos viajar)
      modo (ausente|viagem|férias)
    condition: |-
      {name} só (importa|importam|conta|contam|é importante|interessa) [<if> {state}]
      só [<me>] <speak> <of> {name} [<if> {state}]
      [<me>] <speak> <of> {name} (só|apenas|somente) [<if> {state}]
    less: |-
      (pare|para|parar|chega) de [<me>] <to_speak> <of> {name}
      não [<me>] <speak> [mais] [nada] <of> {name}
      não (quero|precisa) [mais] (saber|ouvir falar|[<me>] avisar) [mais] <of> {name}
      (chega de|sem mais|menos) (avisos|alertas|notificações) <of> {name}
      [<me>] <speak> menos <of> {name}
    ignore: |-
      (ignore|ignora|ignorar) <the> {name}
    alert: |-
      (<warn>) (se|quando|caso|sempre que|assim que|toda vez que) {event} [(enquanto|e) {state}]
      (<tell>) (sempre que|assim que|toda vez que) {event} [(enquanto|e) {state}]
      (se|quando|sempre que) {event} (<warn>)
    tell: |-
      (<tell>) quando {event} [(enquanto|e) {state}]
    ask: |-
      (<tell>) se {event} [(enquanto|e) {state}]
    baseline: |-
      {value} (é|são) <normal> <for> {name}
      o normal (<for>|<of>) {name} é {value}
      <for> {name} o normal é {value}
      {name} (normalmente (fica|marca|está)|costuma (ficar|marcar)) [em] {value}
    unimportant: |-
      {name} não ((é|são) [tão|muito] (importante|importantes|prioridade)|importa|importam) [(para|pra) mim]
    important: |-
      {name} (é|são) [muito] (importante|importantes|prioridade) [(para|pra) mim]

  event:
    outside: |-
      {name} (sair [da faixa] de|<goes> fora [da faixa] de) {value}
    above: |-
      {name} ((<goes>|estiver) <above>|(passar|passa|subir) (de|dos)|ultrapassar) {value} [ou [<goes>] <below> {limit}]
    below: |-
      {name} ((<goes>|estiver) <below>|baixar de) {value} [ou ([<goes>] <above>|passar de) {limit}]
    inactive: |-
      alguém (fechar|trancar|desligar) {name}
      {name} (fechar|fecha|desligar|desliga|apagar|trancar|parar|terminar|sair [de casa]|(<gets>|estiver) <inactive>)
    active: |-
      alguém (abrir|destrancar|ligar|tocar) {name}
      {name} (abrir|abre|ligar|liga|acender|destrancar|destravar|tocar|toca|começar|chegar [em casa]|detectar movimento|(<gets>|estiver) <active>)
    is_above: |-
      {name} <is> <above> {value}
    is_below: |-
      {name} <is> <below> {value}
    is_inactive: |-
      {name} (<is> <inactive>|não <is> (ligado|ligada|em casa))
    is_active: |-
      {name} <is> <active>

  clause:
    nobody_home: |-
      (<if>|e) (ninguém <is> em casa|não (tiver|houver|tem|há) ninguém [em casa]|(estivermos|estamos) fora|a casa <is> vazia)
      sem ninguém em casa
    someone_home: |-
      (<if>|e) (alguém <is>|(tiver|houver|tem|há) (alguém|gente)|estivermos|estamos) em casa
    night: |-
      ((à|de|durante a) noite|(de|durante a) madrugada)
    day: |-
      (de|durante o) dia
    today: |-
      [por] hoje
    tonight: |-
      (esta|essa|hoje à) noite
    this_week: |-
      ((esta|essa|nesta|nessa) semana|(este|neste|nesse) fim de semana)
    between: |-
      (entre|das) {time} (e|às|até) {end}
    until: |-
      até {time}
    coming: |-
      (pelos|pelas|nos|nas) (próximos|próximas) {time}
    lasting: |-
      (depois de|após|[por|há] mais de|por pelo menos) {time}
    span: |-
      (por|durante) {time}
    after: |-
      (depois (das|da|de|do)|após|a partir (das|da|de|do)) {time}
    before: |-
      antes (das|da|de|do) {time}

words:
  clause_starts: se, quando, enquanto, caso, e, sem, à, de, durante, por, hoje, esta, essa, nesta, nessa, este, neste,
    nesse, entre, das, até, pelos, pelas, nos, nas, depois, após, há, mais, antes
  greetings: oi, olá, ei, ok, ah, obrigado, obrigada, aliás, permear, oi permear
  polite: por favor, por gentileza, a partir de agora
  could_you: você pode, você poderia, pode, poderia
  thanks: por favor, obrigado, obrigada, valeu
  question_starts: você, o que, qual, quais, como, quem, onde, por que, será
  articles: o, a, os, as, meu, minha, nosso, nossa, o meu, a minha, o nosso, a nossa
  pronouns: isso, isto, ele, ela, disso
  not_in_names: se, quando, enquanto, até, porque, mas, é, ou, está, estiver, não, que, como, eu, você, suas, isso, só,
    depois, antes, por, tudo, nada, algo, alguém, ninguém, amanhã
  wake: acorde, acorda, acordar
  us: nos, todos, mundo, gente
  not_facts: de, do, da, me, quando, como, onde, quem, o que
  agreement: sim, claro, pode, isso
  nods: ok, certo, beleza, tá, tá bom, obrigado, obrigada, valeu
  denial: não, nenhum, nenhuma, deixa, cancelar
  number_marks: número
  and: e
  minus: menos
  point: vírgula
  below_zero: negativos, negativo, abaixo de zero
  about: cerca de, uns, umas, em torno de, aproximadamente
  from: entre, de
  to: a, e, até
  degrees: °, º, grau, graus
  celsius: C, ° C, º C, graus Celsius
  fahrenheit: F, ° F, º F, graus Fahrenheit
  watts: watt, watts
  kilowatts: quilowatt, quilowatts, kilowatt, kilowatts
  percent: "%, por cento"
  seconds: s, seg, segundo, segundos
  minutes: min, minuto, minutos
  hours: h, hora, horas
  days: dia, dias
  weeks: semana, semanas
  months: mês, meses
  half_an_hour: meia hora
  oclock: h, hs, hora, horas
  am: da manhã, da madrugada
  pm: da tarde
  at_night: da noite
  midnight: meia-noite
  noon: meio-dia
  at: às
  today: hoje, o fim do dia
  tomorrow: amanhã
  day_after_tomorrow: depois de amanhã
  day_parts: de manhã, à tarde, à noite
  next: próximo, próxima, a próxima
  weekdays: segunda, terça, quarta, quinta, sexta, sábado, domingo
  weekday_tails: feira, que vem, feira que vem
  weekend: fim de semana, final de semana
  month_names: janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro
  date_marks: o, dia, o dia, de, º
