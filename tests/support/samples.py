"""Invented files in NIST's formats."""

TOPICS = """<TACtaskdata><topic id="D9901A" category="2"><title> Mill
fire </title>
<docsetA id="D9901A-A"><doc id="APW19990421.0001"/><doc id="NYT_ENG_19990422.0002"/></docsetA>
<docsetB id="D9901A-B"><doc id="XIN_ENG_19990501.0003"/></docsetB></topic></TACtaskdata>"""
AQUAINT = """<DOC><DOCNO> APW19990421.0001 </DOCNO><DATE_TIME> 04/21/1999 09:00:00 </DATE_TIME>
<BODY><HEADLINE> Mill burns </HEADLINE><TEXT>
\tORVALE, Calif. (AP) -- The Smith & Sons mill burned at 8:45 a.m. Tuesday. ``It is gone,'' Gen. Ash
said.
\tNobody was hurt.
\tEDITOR'S NOTE: Al Bee covers mills.
</TEXT></BODY></DOC>"""
AQUAINT_2 = """<DOC id="NYT_ENG_19990422.0002" type="story"><DATELINE>ORVALE</DATELINE>
<TEXT><P>Police suspect arson.</P><P>Flour &amp; grain were lost.</P></TEXT></DOC>"""
TAC_2011 = """<DOC><DOCID> XIN_ENG_19990501.0003 </DOCID><DOCTYPE SOURCE="newswire"> NEWS STORY </DOCTYPE>
<DATETIME> 1999-05-01 </DATETIME><BODY><HEADLINE>Arrest</HEADLINE><TEXT>
<P>TOKYO 1999-05-01 08:11:45 UTC</P><P>LONDON</P><P>A baker was arrested.</P></TEXT></BODY></DOC>"""

# Two references. The units weigh 2, 2, 1, 1 and 1, so a reference has 3.5 of them. The summary has units 1 and 3.
PYRAMID = """<pyramid><text>
<line>-----</line><line>D1001-A.M.100.A.A</line><line>-----</line><line>One text.</line>
<line>-----</line><line>D1001-A.M.100.A.B</line><line>-----</line><line>Another.</line></text>
<scu uid="1"><contributor/><contributor/></scu><scu uid="2"><contributor/><contributor/></scu>
<scu uid="3"><contributor/></scu><scu uid="4"><contributor/></scu><scu uid="5"><contributor/></scu></pyramid>"""
PAN = f"""<peerAnnotation>{PYRAMID}<annotation>
<peerscu uid="1"><contributor/><contributor/><contributor/></peerscu><peerscu uid="2"/>
<peerscu uid="3"><contributor/></peerscu>
<peerscu uid="0"><contributor/></peerscu></annotation></peerAnnotation>"""

HOSTILE = [
    "</script><b>",
    "=1+1",
    "[bold red]x[/]",
    "a|b*c*_d_`e`",
    r"\input{x}$^~#",
    "<img src=x onerror=alert(1)>",
    "[a](http://x.invalid)",
    "@me",
    "__proto__",
    "{{7*7}}",
]
