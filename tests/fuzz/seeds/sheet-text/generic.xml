<TextureAtlas imagePath="page.png" width="16" height="16"><sprite n="f" x="2" y="1" w="8" h="5" r="y" oX="3" oY="1" oW="9" oH="10" pX="0.5" pY="1"/>
<sprite n="g" x="0" y="8" w="6" h="6"><vertices>0 0 6 0 0 6</vertices><verticesUV>0 8 6 8 0 14</verticesUV><triangles>0 1 2</triangles></sprite></TextureAtlas>
