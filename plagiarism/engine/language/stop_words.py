"""Articles, pronouns, prepositions, conjunctions, auxiliaries and particles. A word is one if its lemma is."""

_WORDS = {
    "en": """a about above after again against all almost also although am among an and another any are art as at be
        because been before being below between both but by can cannot could d did didn do does doesn don doth down
        during each either even ever every few for from had has hast hath have he her here hers herself him himself
        his how however i if in into is isn it its itself just ll m may me might more most much must my myself neither
        no nor not now o of off on once one only onto or other ought our ours ourselves out over own quite rather re s
        same shall shalt she should since so some still such t than that the thee their theirs them themselves then
        there therefore these they thine this those thou though through thus thy till tis to too toward towards under
        until unto up upon us ve very was wasn we were what whatever when where whether which while whilst who whom
        whose why will with within without would ye yet you your yours yourself""",
    "fr": """a à afin ainsi alors après assez au aucun aucune auquel aussi autant autre aux avant avec avoir c ça car
        ce ceci cela celle celles celui cependant ces cet cette ceux chacun chaque chez ci combien comme comment
        contre d dans de déjà depuis des dès donc dont du duquel elle elles en encore entre envers est et été être eux
        guère ici il ils j je jusqu jusque l la là laquelle le lequel les lesquelles lesquels leur leurs lors lorsqu
        lorsque lui m ma mais me même mes mien moi moins mon n ne ni non nos notre nôtre nous on ont or ou où par
        parce parmi pas pendant peu peut plus point pour pourquoi pourtant pouvoir puis puisqu puisque qu quand que
        quel quelle quelles quelqu quelque quels qui quoi quoiqu quoique s sa sans se selon ses si sien soi soit son
        sont sous suis sur t ta tandis tant te tel telle tes toi ton tous tout toute toutes très trop tu un une vers
        voici voilà vos votre vôtre vous y""",
    "ru": """а б без бы быть в ваш ведь весь во вот впрочем все всё всякий вы где да даже для до другой его ее её если
        есть еще ещё ж же за зачем здесь и ибо из изо или именно их к каждый как какой ко когда который кто куда ли
        либо лишь между меня мне мой мочь мы на над наш не нежели ней нем нём нет ни нибудь но ну о об один однако
        около он она они оно от ото очень перед по под после потом потому почему почти поэтому при про пусть с сам
        самый свой себя сей сквозь со среди та так также такой там твой те тем то тогда тоже только том тот тут ты у
        уж уже хоть хотя чей чем через что чтоб чтобы эта эти это этот я""",
    "uk": """а аби або адже аж але б без би біля бо бути в вам ваш вже весь ви від він вона вони воно все всякий де
        для до дуже ж же з за зі зо и і із її інший їм їх їхній й його коли кожний кожен котрий куди лише майже мене
        мені ми між мій могти на навіть над наш не нехай ні ніж о об один однак ось от отже перед під після по потім
        при про проте сам свій се себе сей серед та так такий також там твій те теж ти тільки то тоді той тому тут у
        уже увесь усе усі хай хоч хоча хто це цей ці ця через чи чий чому ще що щоб щодо я як який якщо є""",
    "es": """a al algo algún alguno allí ante antes aquel aquella aquello aquí así aun aún aunque bajo cada como cómo
        con contra cual cuál cuando cuanto cuyo de del desde después donde dónde durante e el él ella ellas ello ellos
        en entonces entre era es esa ese eso esta éste estar este esto fue ha haber hacia hasta hay la las le les lo
        los más mas me menos mi mí mientras mío mismo mucho muy ni no nos nosotros nuestro o os otro para pero poco
        poder por porque pues que qué quien quién se según ser si sí sin sino sobre sólo su sus suyo tal también tan
        tanto te ti todo tras tu tú tuyo u un una uno usted vosotros vuestro y ya yo á ó é""",
    "nl": """aan achter al alle alleen alles als ander ben bij daar dan dat de den der des deze die dien dit doch doen
        door dus een eene eens elk en er ge geen gij haar hare hebben hem hen het hier hij hoe hun hunne ieder iets ik
        in is je jij jouw jullie kunnen maar me meer men met mij mijn mijne moeten mogen n na naar niet noch nog nu of
        om omdat onder ons onze ook op over reeds s t te tegen ten ter terwijl toch toen tot tussen u uit uw van veel
        voor waar waarom wanneer want was wat we wel welke wie wij worden ze zeer zelf zich zij zijn zijne zo zonder
        zoo zou zulk zullen""",
    "sv": """all alla allt annan att av bara bli blott de dem den denna deras dess dessa det detta dig din dock du där
        då efter ej eller en endast er ett från för före genom ha han hans henne hennes hon honom hos hur här i icke
        ingen inget inom inte jag ju kunna man med medan mellan men mer mig min mitt mot mycket måste ned ner ni nog
        nu någon något några när och också om oss på redan samma sedan sig sin sina sitt själv ska skall skola skulle
        som så sådan till ty under upp ur ut utan vad var vara varför varje vem vi vid vilken vilket väl vår än ännu
        är även åt över""",
    "de": """ab aber alle allein als also am an ander auch auf aus bei beim bin bis da damit dann das dass daß dein
        dem den denn der deren des dessen dich die dies diese dieser dieses dir doch dort du durch ein eine einige er
        es etwas euch euer für gegen haben hier hinter ich ihm ihn ihnen ihr ihre im in indem ins ist ja jeder jener
        kein können man mehr mein mich mir mit mögen müssen nach nicht noch nun nur ob oder ohne schon sehr sein seine
        seit selbst sich sie sind so solch sollen sondern um und uns unser unter viel vom von vor während war warum
        was weil welcher wenn wer werden wie wieder wir wo wohl zu zum zur zwischen über""",
    "la": """a ab ac ad an ante apud at atque aut autem cum de dum e ego enim ergo est et etiam ex hic iam idem igitur
        ille in inter ipse is iste ita nam ne nec neque nisi non nos ob per post pro quae quam qui quia quidem quis
        quod quoque se sed si sic sine sub sum super suus tam tamen tu tum ubi ut vel vero vos""",
}
STOP_WORDS = {language: frozenset(words.split()) for language, words in _WORDS.items()}
