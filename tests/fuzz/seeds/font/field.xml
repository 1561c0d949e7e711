<font><info face="Field" size="6"/><common lineHeight="10" base="8" pages="1"/><pages><page id="0" file="page.png"/></pages>
<distanceField fieldType="msdf" distanceRange="4"/>
<chars><char id="65" x="0" y="0" width="4" height="6" xoffset="-1" yoffset="2" xadvance="5" page="0" chnl="15"/>
<char id="-1" x="4" y="0" width="4" height="6" xadvance="5"/></chars><kernings><kerning first="65" second="65" amount="-1"/></kernings></font>
