"""Sources, each with a summary that only writes it otherwise (`SOUND`) or has one wrong detail (`MARKED`)."""

LIBRARY = "The council approved a new library on Tuesday. Building starts in May."

SOUND = [
    (LIBRARY, "The council approved a new library on Tuesday [1]. Building starts in May [2]."),
    (LIBRARY, "The council approved [a new library](https://example.org/2024/77)."),
    (LIBRARY, "Building starts in May (https://example.org/2024/77)."),
    (LIBRARY, "**1.** The council approved a new library.\n**2.** Building starts in May."),
    (LIBRARY, "The council approved a new library. I hope this helps!"),
    ("The bridge will cost 41 million euros.", "The bridge will cost **41** million euros."),
    ("The best players were Ann Lee and Tom Ray.", "Key players were Ann Lee and Tom Ray."),
    ("Check for a ticket in the support queue.", "Look for a ticket in the support queue."),
    ("The flight to Oslo costs $980.", "Fare: $980"),
    ("I will give you amoxicillin for the infection.", "Prescribe amoxicillin for the infection."),
    ("A Saudi-led coalition bombed the port.", "A coalition led by Saudi Arabia bombed the port."),
    ("The landlord has failed to repair the roof.", "The landlord has not repaired the roof."),
    ("The firm raised $310 million last year.", "The firm raised USD 310 million last year."),
    ("Your a1c came back at six point seven.", "The A1c came back at 6.7."),
    ("Your blood pressure is one twenty over eighty.", "Blood pressure is 120/80."),
    ("The train leaves at 14:30 from the station.", "The train leaves at 2:30 pm."),
    ("The hearing is on September 14, 2026.", "The hearing is on 2026-09-14."),
    ("Inflation reached 2,46% in the spring.", "Inflation reached 2.46% in the spring."),
    ("The stadium holds 12,500 fans.", "The stadium holds 12\u202f500 fans."),
    ("Take five milligrams of warfarin at night.", "Take 5 mg of warfarin at night."),
    ("The rash began two weeks ago.", "The rash began 14 days ago."),
    ("I will call you back at half past two.", "The call back is at 2:30."),
    ("The deal is worth 5 to 6 million pounds.", "The deal is worth £5 million to £6 million."),
    ("She takes 0.5 mg of lorazepam.", "She takes .5 mg of lorazepam."),
    ("Earnings were 45 cents a share.", "Earnings were $0.45 a share."),
    ("Output changed by -4.3% in the quarter.", "Output changed by 4.3% in the quarter."),
]

MARKED = [
    ("The trial enrolled adults with asthma [14].", "The trial enrolled 14 adults with asthma.", "14"),
    ("The club paid €40 million for the striker.", "The club paid $40 million for the striker.", "$40 million"),
    ("Revenue changed by -4.3% last quarter.", "Revenue changed by +4.3% last quarter.", "4.3%"),
    ("She takes 5 mg of prednisone.", "She takes 5 g of prednisone.", "5 g"),
    ("He was given 5 mg of morphine.", "He was given 5 mcg of morphine.", "5 mcg"),
    ("The temple received ₹6 crore in gifts.", "The temple received ₹6 lakh in gifts.", "6 lakh"),
    ("The shop opens at 9 am on weekdays.", "The shop opens at 9 pm on weekdays.", "9 pm"),
    ("We will send the customer a credit within 30 days.", "The customer gets a $30 credit.", "$30"),
    ("Unemployment reached 2,46% in the autumn.", "Unemployment reached 46% in the autumn.", "46"),
    ("He takes .5 mg of clonazepam.", "He takes 5 mg of clonazepam.", "5"),
    ("The refund takes 5 business days.", "The refund takes 5 weeks.", "5 weeks"),
    ("The order number is A-48213.", "The order number is A-48231.", "48231"),
    ("The lease ends on 3 March, and the sale closes in June.", "The lease ends on 3 June.", "3"),
]
