<tileset name="town" tilewidth="4" tileheight="4" margin="0" spacing="0" tilecount="16" columns="4" objectalignment="center">
<tileoffset x="1" y="2"/><grid orientation="isometric" width="4" height="2"/><image source="page.png" trans="00c85a" width="16" height="16"/>
<tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/></properties>
<objectgroup><object width="4" height="2"/></objectgroup>
<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile></tileset>
